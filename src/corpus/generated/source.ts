import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { defineSource, type Source } from '../source.js'
import type { Codebase } from './codebase.js'
import { type GeneratedLanguage, LANGUAGES, TIERS, type Tier } from './languages.js'

export interface GeneratedOptions {
  /** By default, all 19. */
  languages?: readonly GeneratedLanguage[]
  /** By default, small and medium, and in the `full` profile large too. */
  tier?: Tier | readonly Tier[]
  seed?: number
  /** What floors and reports call this source. */
  name?: string
}

/** A source whose definitions and calls are known, because they were recorded as it was written. */
export interface GeneratedSource extends Source {
  languages: GeneratedLanguage[]
  /** @internal */
  codebase(context: RunContext): Promise<Codebase>
}

export const seedSchema = z.int('expected a whole number').nonnegative().default(1)

const optionsSchema = z.strictObject({
  languages: z.array(z.enum(LANGUAGES)).min(1, 'expected at least one language').optional(),
  tier: z.union([z.enum(TIERS), z.array(z.enum(TIERS)).min(1)], `expected ${TIERS.join(', ')} or an array of them`).optional(),
  seed: seedSchema,
  name: z.string().min(1).optional(),
})

/** The `corpus` option of a track that needs the generator's truth. */
export const generatedSchema = z.custom<GeneratedSource>(
  (value) => typeof (value as Partial<GeneratedSource> | undefined)?.codebase === 'function',
  'expected generated(), the only corpus whose calls are known. For real code, add a `reference` such as typescript()',
)

/** Seeded, adversarial codebases. The same options give the same bytes on any machine. */
export function generated(options: GeneratedOptions = {}): GeneratedSource {
  const { languages: chosen, tier, seed, name } = validate(optionsSchema, options, 'generated()')
  const languages = LANGUAGES.filter((language) => chosen?.includes(language) ?? true)
  const codebases = new Map<string, Promise<Codebase>>()
  const codebase = ({ profile }: RunContext) => {
    const tiers = TIERS.filter((each) => (tier ? [tier].flat().includes(each) : each !== 'large' || profile === 'full'))
    const made = codebases.get(profile) ?? import('./codebase.js').then(({ generate }) => generate(languages, tiers, seed))
    codebases.set(profile, made)
    return made
  }
  const source = defineSource('generated', { name }, async (context) => writeOut(await codebase(context), context))
  return { ...source, generated: true, profiled: tier === undefined, languages, codebase }
}

async function writeOut({ files }: Codebase, { cacheDir }: RunContext): Promise<string> {
  const [{ cachedFolder }, { digest }] = await Promise.all([
    import('../../system/cache/store.js'),
    import('../../system/files/hash.js'),
  ])
  return cachedFolder(cacheDir, join('generated', digest([...files], 24)), async (folder) => {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
  })
}
