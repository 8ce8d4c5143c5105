// Runs the released commit's own suites and floors, unedited, on the build in dist/. Arguments go to Vitest.
// It needs that commit in the clone, and a build.
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { extract } from 'tar'

const RELEASED = 'f853267'
const root = fileURLToPath(new URL('..', import.meta.url))
const project = mkdtempSync(join(tmpdir(), 'recall-released-'))

try {
  const archive = join(project, 'released.tar')
  await execa('git', ['archive', '--output', archive, RELEASED, 'suites', 'floors', 'fixtures', 'vitest.config.ts'], {
    cwd: root,
  })
  await extract({ file: archive, cwd: project })
  // One of the suites imports a module of ours by its path in dist/, which the bundle no longer has.
  cpSync(join(root, 'build'), join(project, 'dist'), { recursive: true })
  // With the package around them, the suites' imports of vitest-recall find the new build.
  for (const path of ['package.json', 'dist', 'src']) cpSync(join(root, path), join(project, path), { recursive: true })
  symlinkSync(join(root, 'node_modules'), join(project, 'node_modules'), 'junction')
  const vitest = join(root, 'node_modules/vitest/vitest.mjs')
  const { failed } = await execa(process.execPath, [vitest, 'run', '--project', 'recall', ...process.argv.slice(2)], {
    cwd: project,
    env: { RECALL_REQUIRE_REFERENCE: '1' },
    stdio: 'inherit',
    reject: false,
  })
  process.exitCode = failed ? 1 : 0
} finally {
  rmSync(project, { recursive: true, force: true })
}
