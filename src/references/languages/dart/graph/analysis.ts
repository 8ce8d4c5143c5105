import { dirname, join, relative, sep } from 'node:path'
import { z } from 'zod'
import { validate } from '../../../../model/validate.js'
import type { BindJob } from '../../../graph/contract.js'
import type { Copy } from '../../../graph/copy.js'
import { startServer } from '../server.js'

/** Where a name is declared. */
export interface Target {
  file: string
  offset: number
  /** Such as `METHOD` or `CONSTRUCTOR`. */
  kind: string
}

/** What the server says of one file. Offsets count UTF-16 units. */
export interface Analysis {
  file: string
  text: string
  /** Its first syntax error. */
  error: string | undefined
  outline: Outline[]
  /** In order, each with a type such as `INSTANCE_METHOD_TEAR_OFF` or `COMMENT_BLOCK`. */
  regions: Region[]
  /** By the offset of a name, an operator or an import's string. */
  targets: Map<number, Target>
  /** By the offset of a member's name. */
  overrides: Map<number, Omit<Target, 'kind'>[]>
}

const outlineSchema = z.object({
  element: z.object({ kind: z.string(), name: z.string(), flags: z.int(), location: z.object({ offset: z.int() }).optional() }),
  // The first takes in doc comments and annotations, and the code does not.
  offset: z.int(),
  codeOffset: z.int(),
  codeLength: z.int(),
  get children() {
    return z.array(outlineSchema).optional()
  },
})
const regionSchema = z.object({ type: z.string(), offset: z.int(), length: z.int() })
const memberSchema = z.object({ element: z.object({ location: z.object({ file: z.string(), offset: z.int() }).optional() }) })

export type Outline = z.infer<typeof outlineSchema>
export type Region = z.infer<typeof regionSchema>

const eventsSchema = z.object({
  errors: z.object({
    errors: z.array(z.object({ type: z.string(), message: z.string(), location: z.object({ startLine: z.int() }) })),
  }),
  outline: z.object({ outline: outlineSchema }),
  highlights: z.object({ regions: z.array(regionSchema) }),
  navigation: z.object({
    regions: z.array(z.object({ offset: z.int(), targets: z.array(z.int()) })),
    targets: z.array(z.object({ kind: z.string(), fileIndex: z.int(), offset: z.int() })),
    files: z.array(z.string()),
  }),
  overrides: z.object({
    overrides: z.array(
      z.object({
        offset: z.int(),
        superclassMember: memberSchema.optional(),
        interfaceMembers: z.array(memberSchema).optional(),
      }),
    ),
  }),
})

const EVENTS = Object.keys(eventsSchema.shape)

/** Analyses the job's files in the copy, and answers in their order. */
export async function analyse(command: string, { files, others, context }: BindJob, copy: Copy): Promise<Analysis[]> {
  // An `// ignore:` comment would hide a syntax error.
  for (const file of files) copy.write(file, copy.textOf(file).replace(/(?<=\/\/ *)ignore(?=(_for_file)?:)/g, 'IGNORE'))
  const paths = files.map(copy.pathOf)
  // It passes over what is in a dot folder, unless that is named.
  const hidden = paths.filter((path) => `${sep}${relative(copy.root, path)}`.includes(`${sep}.`))
  const server = await startServer(command, join(copy.scratch, 'cache'), copy.signal)
  try {
    // Subscriptions come first, or each file would be analysed twice.
    const subscriptions = { OUTLINE: paths, HIGHLIGHTS: paths, NAVIGATION: paths, OVERRIDES: paths }
    server.send('analysis.setSubscriptions', { subscriptions })
    server.send('analysis.setAnalysisRoots', {
      included: [copy.root, ...hidden],
      excluded: unwanted(paths, others.map(copy.pathOf)),
    })
    const waiting = new Map<unknown, Record<string, unknown>>(paths.map((path) => [path, {}]))
    const done = new Map<string, Analysis>()
    while (waiting.size > 0) {
      const { event, params } = await server.nextEvent()
      const heard = waiting.get(params.file)
      if (heard) heard[event.replace('analysis.', '')] = params
      if (!heard || !EVENTS.every((name) => name in heard)) continue
      waiting.delete(params.file)
      const file = copy.original(String(params.file))
      done.set(file, readEvents(file, validate(eventsSchema, heard, "The analysis server's events"), copy))
      context.progress(`dart has analysed ${done.size} of ${files.length} files`)
    }
    return files.flatMap((file) => done.get(file) ?? [])
  } finally {
    await server.close()
  }
}

// The highest folders that have no selected file. What is imported from there is still read, and only not checked.
function unwanted(selected: string[], others: string[]): string[] {
  const wanted = new Set(selected)
  for (const path of wanted) wanted.add(dirname(path))
  const highest = (path: string): string => (wanted.has(dirname(path)) ? path : highest(dirname(path)))
  return [...new Set(others.map(highest))].filter((path) => !path.endsWith('.yaml'))
}

function readEvents(file: string, events: z.infer<typeof eventsSchema>, copy: Copy): Analysis {
  const { errors, outline, highlights, navigation, overrides } = events
  // With dependencies missing, errors of other types are everywhere.
  const problem = errors.errors.find(({ type }) => type === 'SYNTACTIC_ERROR')
  const files = navigation.files.map(copy.original)
  const targets = navigation.targets.map(({ kind, fileIndex, offset }) => ({ kind, offset, file: files[fileIndex] ?? '' }))
  const placeOf = (member: z.infer<typeof memberSchema> | undefined) => {
    const location = member?.element.location
    return location ? [{ file: copy.original(location.file), offset: location.offset }] : []
  }
  return {
    file,
    text: copy.textOf(file),
    error: problem && `line ${problem.location.startLine}: ${problem.message}`,
    outline: outline.outline.children ?? [],
    regions: highlights.regions.sort((a, b) => a.offset - b.offset || b.length - a.length),
    targets: new Map(
      navigation.regions.flatMap(({ offset, targets: [first = -1] }) => (targets[first] ? [[offset, targets[first]]] : [])),
    ),
    overrides: new Map(
      overrides.overrides.map(({ offset, superclassMember, interfaceMembers = [] }) => [
        offset,
        [superclassMember, ...interfaceMembers].flatMap(placeOf),
      ]),
    ),
  }
}
