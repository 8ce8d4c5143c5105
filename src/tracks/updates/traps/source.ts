import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { defineSource, type Source } from '../../../corpus/source.js'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { TRAP_LANGUAGES, type Trap, type TrapLanguage } from './trap.js'

export interface EditTrapsOptions {
  /** By default, all four. */
  languages?: readonly TrapLanguage[]
  /** What floors and reports call this source. */
  name?: string
}

export interface TrapSource extends Source {
  traps(): Promise<Trap[]>
}

const optionsSchema = z.strictObject({
  languages: z.array(z.enum(TRAP_LANGUAGES)).min(1, 'expected at least one language').optional(),
  name: z.string().min(1).optional(),
})

/** For `updates`: small programs, each with an edit that moves a call's target without touching the caller's file. */
export function editTraps(options: EditTrapsOptions = {}): Source {
  const { languages, name } = validate(optionsSchema, options, 'editTraps()')
  const traps = async () => (await import('./all.js')).trapsIn(TRAP_LANGUAGES.filter((each) => languages?.includes(each) ?? true))
  const source: TrapSource = {
    ...defineSource('traps', { name }, async (context) => writeOut(await traps(), context)),
    generated: true,
    traps,
  }
  return source
}

export function isTrapSource(source: Source): source is TrapSource {
  return 'traps' in source
}

async function writeOut(traps: readonly Trap[], { cacheDir }: RunContext): Promise<string> {
  const [{ cachedFolder }, { digest }] = await Promise.all([
    import('../../../system/cache/store.js'),
    import('../../../system/files/hash.js'),
  ])
  const files = traps.flatMap(({ before }) => Object.entries(before))
  return cachedFolder(cacheDir, join('generated', digest(files, 24)), async (folder) => {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
  })
}
