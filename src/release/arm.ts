import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { z } from 'zod'
import { messageOf, RecallError } from '../model/errors.js'
import { own } from '../model/order.js'
import { validate } from '../model/validate.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/files/hash.js'
import { registrySettings } from '../system/packages/registry.js'
import { temporaryFolder } from '../system/process/cleanup.js'
import { run } from '../system/process/run.js'
import type { Arm } from '../tools/population.js'
import { type Archive, fetchArchive } from './archive.js'
import type { ReleaseSetup } from './options.js'

export interface InstalledArm {
  arm: Arm
  archive: Archive
  /** A hash of the names and versions that npm installed beside it, which an archive does not pin. */
  dependencies: string
  /** The installed packages whose install scripts did not run. */
  unbuilt: string[]
  remove(): void
}

type Setup = Pick<ReleaseSetup, 'previous' | 'next' | 'bin' | 'startup' | 'installScripts'>

const lockSchema = z.object({
  packages: z.record(
    z.string(),
    z.object({
      version: z.string().optional(),
      bin: z.record(z.string(), z.string()).optional(),
      hasInstallScript: z.boolean().optional(),
    }),
  ),
})

/** Installs an arm from its archive, outside the project, so that it finds no package but its own dependencies. */
export async function installArm(name: Arm['name'], setup: Setup, context: RunContext): Promise<InstalledArm> {
  const { path, remove } = temporaryFolder()
  try {
    const archive = await fetchArchive(setup[name], path, context)
    context.progress(`installing ${archive.origin}`)
    await install(archive, path, setup.installScripts, context)
    const { packages } = validate(lockSchema, JSON.parse(readFileSync(join(path, 'package-lock.json'), 'utf8')), "npm's lockfile")
    const key = `node_modules/${archive.name}`
    const folder = join(path, key)
    const others = Object.entries(packages).filter(([each]) => each !== '' && each !== key)
    const bin = chooseBin(archive, packages[key]?.bin ?? {}, folder, setup)
    // npm builds a binding.gyp without being told to. The lockfile also lists what is only for other systems.
    const needsBuild = (each: string) =>
      existsSync(join(path, each, packages[each]?.hasInstallScript ? 'package.json' : 'binding.gyp'))
    const unbuilt = setup.installScripts ? [] : Object.keys(packages).filter(needsBuild)
    return {
      unbuilt: unbuilt.map((each) => each.replace(/^.*node_modules\//, '')),
      arm: { name, folder, version: archive.version, bin, binFolder: join(path, 'node_modules', '.bin') },
      archive,
      dependencies: others.length === 0 ? 'none' : digest(others.map(([each, { version }]) => [each, version])),
      remove,
    }
  } catch (error) {
    remove()
    context.signal.throwIfAborted()
    throw new RecallError(`The ${name} arm: ${messageOf(error)}`)
  }
}

async function install(archive: Archive, folder: string, scripts: boolean, context: RunContext): Promise<void> {
  const manifest = { name: 'arm', private: true, dependencies: { [archive.name]: 'file:package.tgz' } }
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest))
  // For the project's registries. What else it may say, such as `ignore-scripts`, the flags overrule.
  const { cwd: workspace, env } = await registrySettings(context)
  if (existsSync(join(workspace, '.npmrc'))) copyFileSync(join(workspace, '.npmrc'), join(folder, '.npmrc'))
  const settings = ['--package-lock', '--lockfile-version=3', '--bin-links', '--dry-run=false', '--global=false']
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error']
  const quick = ['--fetch-retries=1', '--fetch-retry-mintimeout=1000']
  const args = ['install', `--prefix=${folder}`, `--ignore-scripts=${!scripts}`, ...settings, ...quiet, ...quick]
  await run('npm', args, { cwd: folder, env, signal: context.signal }).catch((error) => {
    throw new RecallError(`${archive.origin} cannot be installed: ${messageOf(error)}`)
  })
}

function chooseBin({ name, origin }: Archive, bins: Record<string, string>, folder: string, setup: Setup): string | undefined {
  const names = Object.keys(bins)
  const only = new Set(Object.values(bins)).size === 1 ? names[0] : undefined
  const file = own(bins, setup.bin ?? only ?? posix.basename(name))
  if (file !== undefined && existsSync(join(folder, file))) return join(folder, file)
  if (!setup.startup && !setup.bin) return undefined
  if (file !== undefined)
    throw new RecallError(`${origin} names ${file} as its bin, but does not hold it. Check \`files\` in its package.json.`)
  if (names.length === 0) {
    throw new RecallError(
      `${origin} has no bin to start. Give its package.json a \`bin\`, or leave out \`${setup.startup ? 'startup' : 'bin'}\`.`,
    )
  }
  throw new RecallError(`${origin} has the bins ${names.join(', ')}. Choose one of them with the \`bin\` option.`)
}
