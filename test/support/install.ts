import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

const root = fileURLToPath(new URL('../..', import.meta.url))

/** Global set-up of the end-to-end tests: packs the package and installs the tarball outside the checkout, once. */
export default async function install({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'recall e2é ')))
  const { version } = JSON.parse(readFileSync(join(root, 'node_modules/vitest/package.json'), 'utf8'))
  await execa('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: root })
  const [tarball] = readdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')
  const vitest = `vitest@${process.env.E2E_VITEST ?? version}`
  const packages = [`./${tarball}`, vitest, 'jsdom@26', `@types/node@${Number.parseInt(process.versions.node, 10)}`]
  await execa('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], { cwd: folder })
  provide('installed', { folder, tarball: join(folder, tarball) })
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}
