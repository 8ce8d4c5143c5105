import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { perRepo } from 'vitest-recall'
import { sigmapBin } from './load.js'
import { readTypescript } from './typescript.js'

/** With `sigCache`, a second run extracts only the files that it takes for changed. */
export const sigmapCached = perRepo(async ({ root, exec, arm }) => {
  const config = { srcDirs: ['src'], sigCache: true, mcp: { autoRegister: false }, changes: false }
  writeFileSync(join(root, 'gen-context.config.json'), JSON.stringify(config))
  const update = () => exec(process.execPath, [sigmapBin(arm)])
  await update()
  return {
    update,
    read() {
      const { files }: { files: Record<string, string[]> } = JSON.parse(
        readFileSync(join(root, '.context', 'sig-index.json'), 'utf8'),
      )
      return {
        definitions: Object.entries(files).flatMap(([file, lines]) => readTypescript(lines).map((each) => ({ ...each, file }))),
      }
    },
  }
})
