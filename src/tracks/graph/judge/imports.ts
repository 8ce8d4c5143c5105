import { posix } from 'node:path'
import { groupBy } from '../../../model/order.js'
import type { FileGraph, Import } from '../../../references/graph/contract.js'
import { reachable } from '../truth/entities.js'
import { wordsIn } from '../truth/text.js'
import type { Truth } from '../truth/truth.js'
import { contradicted, type Judged, type Judgement, neutral, pairJudge, settle, unjudged } from './settle.js'
import { judgeFile } from './strangers.js'

export interface TrueImport {
  file: string
  /** The imported file, or the package as it is written. */
  name: string
  line: number
  /** An edge to any of these finds it. */
  targets: ReadonlySet<string>
  /** Where the names that it imports are defined, if the target only passes them on. */
  through: string[]
}

/** The files that stand for their folder, and so can be imported by any name. */
const ENTRY_FILES = new Set(['index', '__init__'])

/** The true imports of a source, and the judgement of a tool's edges. A package may be given as a file of it or as its folder. */
export function judgeImports(
  edges: readonly { from: string; to: string }[],
  truth: Truth,
): Judged<TrueImport> & { all: TrueImport[] } {
  const packages = packageMembers(truth)
  const folders = new Set([...packages.values()].flatMap((members) => [...members]))
  const targetsOf = ({ to }: Import): ReadonlySet<string> => {
    if (typeof to === 'string') return new Set()
    if ('package' in to) return packages.get(to.package) ?? new Set()
    return new Set(truth.files.has(to.file) ? [to.file] : [])
  }
  const importsIn = new Map([...truth.files].map(([file, graph]) => [file, trueImports(graph, targetsOf)]))
  const passedOn = (file: string) =>
    truth.files.get(file)?.imports.flatMap((each) => (each.reexport ? [...targetsOf(each), ...(each.also ?? [])] : [])) ?? []

  const judge = (from: string, to: string): Judgement<TrueImport> => {
    const graph = truth.files.get(from)
    if (!graph) return judgeFile(from, truth) ?? neutral('outside')
    if (graph.omits?.includes('imports')) return neutral('omitted')
    if (from === to) return neutral('visible')
    const stranger = folders.has(to) ? undefined : judgeFile(to, truth)
    if (stranger) return graph.imports.some((each) => namesLibrary(each, to)) ? neutral('outside') : stranger
    const own = importsIn.get(from) ?? []
    const finds = own.filter(({ targets }) => targets.has(to))
    if (finds.length > 0) return { is: 'matched', finds }
    const needsNoImport = [...(graph.packages ?? []), ...(graph.visible ?? [])].some((name) => packages.get(name)?.has(to))
    const reached = graph.imports.flatMap((each) => [...targetsOf(each), ...(each.also ?? [])])
    if (needsNoImport) return neutral('visible')
    if (reachable(reached, passedOn).has(to)) return neutral('reexport')
    if (usesFile(graph, to, truth)) return neutral('dependency')
    const hasName = ({ names = [] }: Import) => names.some((name) => truth.hasWord(to, name))
    const open = graph.imports.find((each) => each.to === 'unresolved' && (couldBe(each.name, to) || hasName(each)))
    if (open) return unjudged('the compiler cannot resolve this import', open.line)
    const mention = truth.unreadMention(from, stemOf(to).split(/[^\p{ID_Continue}]/u)[0] ?? '')
    if (mention) return unjudged('the compiler passes over this code', mention)
    // What this file calls may be defined there, in a branch that is not read.
    if (graph.calls.some(({ name }) => name && truth.unreadMention(to, name)))
      return unjudged(`the compiler passes over code in ${to}`)
    const namesake = graph.imports.find((each) => lastWords(each.name).includes(stemOf(to)))
    if (namesake) return contradicted(`the compiler resolves ${namesake.name} elsewhere`, namesake.line)
    return contradicted('no import in the file leads there')
  }

  const judgePairs = pairJudge(judge)
  const listed = edges.map(({ from, to }) => ({ file: from, name: to, line: undefined, judgements: judgePairs([from], [to]) }))
  const judged = settle(listed)
  const listedFrom = groupBy(edges, ({ from }) => from)
  // A tool that goes straight to the defining file has followed the import, by another convention than ours.
  const isPassedThrough = (each: TrueImport) =>
    !judged.found.has(each) && listedFrom.get(each.file)?.some(({ to }) => each.through.includes(to))
  return { ...judged, all: [...importsIn.values()].flat().filter((each) => !isPassedThrough(each)) }
}

// Each package's files and their folders.
function packageMembers({ files }: Truth): Map<string, Set<string>> {
  const members = [...files.values()].flatMap(({ file, packages = [] }) => packages.map((name) => ({ name, file })))
  return new Map(
    [...groupBy(members, ({ name }) => name)].map(([name, group]) => [
      name,
      new Set(group.flatMap(({ file }) => [file, posix.dirname(file)])),
    ]),
  )
}

function trueImports({ file, imports, packages }: FileGraph, targetsOf: (each: Import) => ReadonlySet<string>): TrueImport[] {
  const distinct = new Map<string, TrueImport>()
  for (const each of imports) {
    const { to, line } = each
    if (typeof to === 'string') continue
    const [key, name] = 'file' in to ? [to.file, to.file] : [`package ${to.package}`, each.name]
    const isItself = 'file' in to ? to.file === file : packages?.includes(to.package)
    const targets = targetsOf(each)
    if (targets.size === 0 || isItself) continue
    const known = distinct.get(key) ?? { file, name, line, targets, through: [] }
    known.through.push(...(each.also ?? []))
    distinct.set(key, known)
  }
  return [...distinct.values()]
}

// Some tools list what a file depends on, such as the class of a value that an import returns.
function usesFile({ calls, uses }: FileGraph, file: string, { entities }: Truth): boolean {
  const ids = [...uses.map(({ to }) => to), ...calls.flatMap(({ to, candidates = [] }) => [to, ...candidates])]
  return ids.some((id) => entities.byId(id)?.declarations.some((each) => each.file === file))
}

// A tool may end an import of a library at its name, or at a path that it makes of that: `react`, `java/util/List.java`.
function namesLibrary({ name, to }: Import, path: string): boolean {
  return typeof to === 'string' && (name === path || wordsIn(name).some((word) => wordsIn(stemOf(path)).includes(word)))
}

// An import with no name is computed at run time.
function couldBe(name: string, file: string): boolean {
  const parts = [...posix.dirname(file).split('/'), stemOf(file)]
  return name === '' || ENTRY_FILES.has(stemOf(file)) || lastWords(name).some((word) => parts.includes(word))
}

// The last word may be an extension or a member: `util.js`, `Maps.of`.
function lastWords(name: string): string[] {
  const last = posix.basename(name)
  return [stemOf(last), ...last.split('.').slice(-2)]
}

function stemOf(file: string): string {
  return posix.basename(file).split('.')[0] ?? ''
}
