import { availableParallelism } from 'node:os'
import { flooredSuites, readStored } from '../gate/floors/store.js'
import { matchSet } from '../gate/verdict/versions.js'
import { isRecallError, messageOf } from '../model/errors.js'
import type { FloorSet } from '../model/floors.js'
import type { ParserIdentity, Reference } from '../references/contract.js'
import { ruby } from '../references/languages/ruby/reference.js'
import type { Block, Cell } from '../report/render/blocks.js'
import { quietContext } from '../system/context.js'
import { recordCommand } from '../system/packages/workspace.js'
import { resolveSettings } from '../vitest/options.js'
import type { Settings } from '../vitest/settings.js'
import { findBinder, referencesFor, withParser } from './chosen-references.js'
import { EXIT, type ExitCode, print } from './output.js'
import { type ProjectOptions, withProject } from './project.js'

type Finding = ParserIdentity | { missing: string }

interface Probed {
  title: string
  finding: Finding
  isParser: boolean
}

export async function doctor(languages: string[], options: ProjectOptions): Promise<ExitCode> {
  const defaults = await referencesFor(languages)
  const problems: string[] = []
  const settings = await withProject(options, { reporters: [{}] }, async (opened) => opened.settings).catch((error) => {
    if (!isRecallError(error)) throw error
    problems.push(error.message)
    return resolveSettings({}, process.cwd())
  })
  const floors = flooredSuites(settings).flatMap((suite) => {
    try {
      return { suite, sets: readStored(settings, suite).floors.sets }
    } catch (error) {
      problems.push(messageOf(error))
      return []
    }
  })
  const references = defaults.map((reference) => asFloored(reference, floors))
  const found = await probeAll(references, settings)
  const rows = found.map(({ title, finding }): Cell[] => [
    { text: title },
    ...('missing' in finding
      ? [{ text: 'unmeasured', tone: 'warning' } as const]
      : [{ text: `${finding.name} ${finding.version}` }, { text: finding.tier }, coverage(finding, floors)]),
  ])
  const remedies = found.flatMap(({ title, finding }) => ('missing' in finding ? `${title}: ${finding.missing}` : []))
  const missing = remedies.map((text): Block => ({ type: 'text', text }))
  print([
    { type: 'table', columns: ['language', 'reference', 'tier', 'floors on that reference'], rows },
    ...(languages.length > 0
      ? []
      : notProbed(
          floors,
          found.map(({ finding }) => finding),
        )),
    ...(missing.length > 0 ? [{ type: 'heading', level: 2, text: 'Unmeasured, and what to install' } as const, ...missing] : []),
    ...problems.map((text): Block => ({ type: 'message', text: `\n${text}`, tone: 'bad' })),
  ])
  // Most suites need no compiler for calls, so only a missing parser fails.
  const lacksParser = found.some(({ finding, isParser }) => isParser && 'missing' in finding)
  return problems.length > 0 || (languages.length > 0 && lacksParser) ? EXIT.failed : EXIT.ok
}

// Ruby has two parsers, and `init` chooses the one that is not the default where Ruby is installed.
function asFloored(reference: Reference, floors: { sets: FloorSet[] }[]): Reference {
  const parsers = floors.flatMap(({ sets }) => sets.map((set) => set.reference))
  const usesOnlyPrism = parsers.includes('prism') && !parsers.includes('ripper')
  return reference.language === 'ruby' && usesOnlyPrism ? ruby({ embedded: true }) : reference
}

/** Each language's parser, and after it the compiler that binds its calls, if it has one. */
async function probeAll(references: readonly Reference[], settings: Settings): Promise<Probed[]> {
  const context = quietContext(settings)
  const found: Probed[][] = []
  const queue = references.entries()
  const work = async () => {
    for (const [at, reference] of queue) {
      const { language, graph } = reference
      const finding = await withParser(reference, context, async (parser) => parser)
      const binder = graph && !('missing' in finding) ? await findBinder(graph, context) : undefined
      found[at] = [{ title: language, finding, isParser: true }]
      if (binder) found[at].push({ title: `${language} calls`, finding: binder, isParser: false })
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work))
  return found.flat()
}

// A SCIP indexer or a generator is no language's reference, so no row speaks for its floors.
function notProbed(floors: { suite: string; sets: FloorSet[] }[], found: Finding[]): Block[] {
  const names = new Set(found.flatMap((parser) => ('missing' in parser ? [] : parser.name)))
  const others = floors
    .filter(({ sets }) => sets.length > 0 && !sets.some(({ reference }) => names.has(reference)))
    .map(({ suite, sets }) => `${suite} (${sets.map(({ reference, versions }) => `${reference} ${versions}`).join(', ')})`)
  const text = `No reference above has the floors of ${others.join(', ')}. A run says whether they are enforced.`
  return others.length > 0 ? [{ type: 'text', text, tone: 'warning' }] : []
}

function coverage(reference: ParserIdentity, floors: { suite: string; sets: FloorSet[] }[]): Cell {
  const own = floors.filter(({ sets }) => sets.some((set) => set.reference === reference.name))
  const covers = ({ sets }: { sets: FloorSet[] }) => sets.some(({ profile }) => matchSet(sets, { reference, profile }))
  const names = (some: typeof own) => some.map(({ suite }) => suite).join(', ')
  const [covered, uncovered] = [own.filter(covers), own.filter((each) => !covers(each))]
  if (uncovered.length > 0)
    return { text: `not enforced in ${names(uncovered)}: record them with \`${recordCommand()}\``, tone: 'warning' }
  return covered.length > 0 ? { text: `enforced in ${names(covered)}`, tone: 'good' } : { text: 'none', tone: 'quiet' }
}
