import { join } from 'node:path'
import { withoutUserSettings } from '../../src/system/git.js'
import { run } from '../../src/system/process/run.js'
import { orSkip } from './context.js'

/** Makes a folder a git repository that tracks these paths, ignored or not. Nothing is committed. */
export async function track(skip, root, ...paths) {
  const options = { cwd: root, env: withoutUserSettings(join(root, 'none')) }
  await orSkip(skip, run('git', ['init', '--quiet', '--template='], options))
  await run('git', ['add', '--force', '--', ...paths], options)
  return root
}
