import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { run } from './run.js'

// What only Windows does is checked by .ci/windows/run.
test.skipIf(process.platform === 'win32')('a bare command is never found in the folder where it runs', async () => {
  const [cwd, bin] = ['corpus', 'installed'].map((word) => folderWith({ xtool: `#!/bin/sh\necho ${word}\n` }))
  for (const folder of [cwd, bin]) chmodSync(join(folder, 'xtool'), 0o755)
  const within = (...folders) => ({ cwd, env: { PATH: folders.join(delimiter) } })
  expect((await run('xtool', [], within('.', '', bin))).stdout).toBe('installed\n')
  await expect(run('xtool', [], within('.', ''))).rejects.toMatchObject({ name: 'Unmeasured' })
  expect((await run('./xtool', [], within(bin))).stdout).toBe('corpus\n')
})
