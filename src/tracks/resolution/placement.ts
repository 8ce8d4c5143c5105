import { type Locator, locator, NOWHERE, plainCounting, unitLocator } from '../../references/scip/positions.js'
import { readText } from '../../system/files/text.js'
import { type IndexedFile, type IndexedSource, MODULE } from './indexed-source.js'
import type { ResolutionRules } from './rules.js'
import { type AnsweredFile, nextReference, type Site, type ToolAnswers } from './tool-answers.js'

/** By symbol: the tool's sites that stand on one of its definitions. */
export type Targets = (Site[] | undefined)[]

/** Joins the compiler's definitions to the tool's, where their names start at the same place. */
export function mapDefinitions(indexed: IndexedSource, answers: ToolAnswers, { compat }: ResolutionRules): Targets {
  const targets: Targets = new Array(indexed.symbols.size).fill(undefined)
  for (const { file, pairs } of indexed.definitions) {
    const sites = sitesByOffset(file, answers)
    for (let at = 0; at < pairs.length; at += 2) {
      const site = sites.get(pairs[at] as number)
      const symbol = pairs[at + 1] as number
      if (!site || !indexed.defined[symbol]) continue
      const earlier = targets[symbol]
      // In the harness, the last definition that maps is the only right one.
      if (!earlier || compat) targets[symbol] = [site]
      else earlier.push(site)
    }
  }
  return targets
}

/** Where the records for each offset start in `references`. Those at no position of the file are under `NOWHERE`. */
export function recordsByOffset(
  file: IndexedFile,
  references: AnsweredFile['references'],
  answers: ToolAnswers,
): Map<number, number[]> {
  const records = new Map<number, number[]>()
  if (references.length === 0) return records
  const locate = toolLocator(file, answers)
  for (let at = 0; at < references.length; at = nextReference(references, at)) {
    const offset = locate((references[at] as number) | 0, (references[at + 1] as number) | 0)
    const earlier = records.get(offset)
    if (earlier) earlier.push(at)
    else records.set(offset, [at])
  }
  return records
}

/** A site's name as the tool gave it, or else the word that stands there. */
export function siteNames(indexed: IndexedSource, answers: ToolAnswers): (site: Site) => string {
  return (site) => {
    const file = site.name === undefined && indexed.files.get(site.path)
    if (file) {
      const text = readText(file.absolutePath)
      const locate = toolLocator(file, answers)
      for (const each of answers.files.get(site.path)?.sites.values() ?? []) {
        const offset = locate(each.line, each.column)
        each.name ??= offset === NOWHERE ? '' : wordAt(text, offset)
      }
    }
    return site.name ?? ''
  }
}

/** The name that starts at an offset. Empty where none does. */
export function wordAt(text: string, offset: number): string {
  return /^#?[\p{ID_Continue}$]+/u.exec(text.slice(offset, offset + 200))?.[0] ?? ''
}

function sitesByOffset(file: IndexedFile, answers: ToolAnswers): Map<number, Site> {
  const sites = new Map<number, Site>()
  const given = answers.files.get(file.path)?.sites
  if (!given?.size) return sites
  const locate = toolLocator(file, answers)
  for (const site of given.values()) {
    const offset = locate(site.line, site.column)
    sites.set(offset, site)
    if (offset === 0 && site.kind === 'module') sites.set(MODULE, site)
  }
  return sites
}

/** Finds a position in the tool's own counting. */
export function toolLocator(file: IndexedFile, { meta: { encoding, lineBase, columnBase } }: ToolAnswers): Locator {
  const locate = encoding === 'utf-16' ? unitLocator(file.lines) : locator(readText(file.absolutePath), plainCounting(encoding))
  return (line, column) => locate(line - lineBase, column - columnBase)
}
