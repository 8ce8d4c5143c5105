import { z } from 'zod'
import { seedSchema } from '../../corpus/generated/source.js'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { ERRORS } from '../../model/metric.js'
import { validate } from '../../model/validate.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import { type Edit, FILE_EDITS, metricOf, TRAP_EDITS, UNSTABLE, type Updatable } from './contract.js'
import { isTrapSource } from './traps/source.js'

export interface UpdatesOptions extends TrackOptions {
  corpus: Source | Source[]
  /** How many files of each source get every edit. By default two: the first uncommitted, the second committed. */
  steps?: number
  /** Also replays this many of the last commits that change a selected file of a `git()` source. */
  history?: number
  /** Chooses the files. */
  seed?: number
  populations: Record<string, RepoPopulation<Updatable>>
}

const optionsSchema = trackOptionsSchema.extend({
  corpus: corpusSchema,
  steps: z.int('expected a number of files').nonnegative().default(2),
  history: z.int('expected a number of commits').positive().optional(),
  seed: seedSchema,
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** After an edit, is the tool's updated index the same as a clean one? */
export function updatesTrack(options: UpdatesOptions): Track {
  const { profiles, ledger, ...setup } = validate(optionsSchema, options, 'updates()')
  const { corpus, steps, history } = setup
  const real = corpus.filter((source) => !isTrapSource(source))
  const unversioned = real.length > 0 ? real.find(({ origin }) => !origin) : corpus[0]
  if (history && unversioned) {
    throw new RecallError(
      `updates(): \`history\` replays commits, and the source ${unversioned.name} has none. Give it as git(url, { commit }), where the URL may be a folder, or leave \`history\` out.`,
    )
  }
  if (real.length > 0 && steps === 0 && !history)
    throw new RecallError('updates(): with `steps: 0` and no `history`, nothing is edited. Raise `steps`, or add `history`.')
  const edits: Edit[] = [
    ...(real.length > 0 && steps > 0 ? FILE_EDITS : []),
    ...(history ? (['history'] as const) : []),
    ...(real.length < corpus.length ? TRAP_EDITS : []),
  ]
  const metrics = [...edits.map(metricOf), UNSTABLE, ERRORS, 'time.update', 'time.clean']
  return {
    name: 'updates',
    options: { profiles, ledger },
    populations: Object.keys(setup.populations).map((name) => ({ name, perRepo: true, metrics })),
    open: async (context) => (await import('./session.js')).openUpdates({ ...setup, edits }, context),
  }
}
