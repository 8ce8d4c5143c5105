import { z } from 'zod'
import { isRecallError, RecallError } from '../model/errors.js'
import { validate } from '../model/validate.js'
import type { Suite } from './track.js'

/** A track's options, and `rivals` if it takes `populations`. */
export type WithRivals<Options> = Options extends { populations: infer Populations }
  ? Options & {
      /** Other tools, shaped like `populations`. They are measured and shown, with no floors and no test that can fail. */
      rivals?: Populations | undefined
    }
  : Options

const rivalsSchema = z.record(z.string().min(1), z.unknown(), 'expected an object that names each rival, as `populations` does')

/** @internal Makes a track whose session measures the rivals as further populations, so that no track need know of them. */
export function trackWithRivals<Options>(makeTrack: (options: Options) => Suite['track'], options: unknown): Suite['track'] {
  if (!takesRivals(options)) return makeTrack(options as Options)
  const { rivals: given = {}, ...own } = options
  const track = makeTrack(own as Options)
  const rivals = validate(rivalsSchema, given, `The rivals of ${track.name}`)
  const twice = Object.keys(rivals).find((name) => Object.hasOwn(own.populations, name))
  if (twice !== undefined) throw new RecallError(`${JSON.stringify(twice)} is both a population and a rival. Rename one.`)
  try {
    const both = makeTrack({ ...own, populations: { ...own.populations, ...rivals } } as Options)
    return { ...both, populations: track.populations, rivals: both.populations.filter(({ name }) => Object.hasOwn(rivals, name)) }
  } catch (error) {
    throw isRecallError(error) ? new RecallError(`A rival cannot be taken as a population. ${error.message}`) : error
  }
}

function takesRivals(options: unknown): options is { populations: object; rivals: unknown } {
  return typeof options === 'object' && options !== null && 'populations' in options && 'rivals' in options
}
