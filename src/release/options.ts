import { z } from 'zod'
import { validate } from '../model/validate.js'
import type { Suite, Track } from '../tracks/track.js'

export interface ReleaseOptions {
  /** A registry spec such as `tool@1.2.3` or `tool@latest`, or the path of a `.tgz`. */
  previous: string
  next: string
  /** Arguments with which the package's bin starts and exits. Without them, start-up is not timed. */
  startup?: string[]
  /** Which bin, where there are several and none has the package's name. */
  bin?: string
  /** Each runs on both arms. Their populations receive `arm`. */
  tracks?: Record<string, Suite>
  /** The growth in percent that is no regression. By default 5, or 1 KiB if that is more. */
  sizeTolerance?: number
  /** From the name of a regression, as its failure gives it, to the reason why it may pass. */
  waive?: Record<string, string>
  /** Lets npm run the install scripts of both arms and their dependencies. */
  installScripts?: boolean
  /** The profiles that run this suite. By default, all do. */
  profiles?: string[]
}

export type ReleaseSetup = z.output<typeof optionsSchema>

const wantedSpec =
  'expected a name and a version or tag, as in "tool@1.2.3", or the path of a .tgz. A folder, URL or git spec is not taken'
// npm would build a folder or a repository, and then we would not be measuring what is published.
const specSchema = z
  .string(wantedSpec)
  .refine(
    (spec) =>
      (isArchivePath(spec) && !spec.includes('://')) || /^(@\w[\w.-]*\/)?\w[\w.-]*@[\w^~<>=*][\w.+^~<>=*| -]*$/.test(spec),
    wantedSpec,
  )

const trackSchema = z
  .custom<{ track: Track }>(
    (value) => (value as { track?: Partial<Track> } | undefined)?.track?.open,
    'expected a track, such as extraction() or codeGraph()',
  )
  .transform(({ track }) => track)

const optionsSchema = z.strictObject({
  previous: specSchema,
  next: specSchema,
  startup: z.array(z.string(), 'expected an array of arguments, such as ["--version"]').optional(),
  bin: z.string().min(1).optional(),
  tracks: z
    .record(z.string(), trackSchema)
    .refine((tracks) => Object.keys(tracks).every((key) => /^[^/]+$/.test(key)), 'expected names with no "/"')
    .default({}),
  sizeTolerance: z.number().nonnegative().optional(),
  waive: z.record(z.string(), z.string('expected the reason').trim().min(1, 'expected the reason')).default({}),
  installScripts: z.boolean().default(false),
  profiles: z.array(z.string().min(1)).min(1).optional(),
})

export function releaseSetup(options: ReleaseOptions): ReleaseSetup {
  return validate(optionsSchema, options, 'release()')
}

export function isArchivePath(spec: string): boolean {
  return /\.(tgz|tar\.gz)$/i.test(spec)
}
