import { excerpt, type Finding } from '../../model/finding.js'
import { lineAt } from '../../references/scip/positions.js'
import { shortSymbol } from '../../references/scip/symbol.js'
import { readText } from '../../system/text.js'
import type { Breakdown } from './breakdown.js'
import type { IndexedFile, IndexedSource } from './indexed-source.js'
import type { Candidate, ErrorClass } from './judge.js'
import type { Site, ToolAnswers } from './tool-answers.js'

export interface FileLog {
  /** Of two symbols, the one to name in a finding. It does not depend on the order of the index. */
  firstByName(a: number, b: number): number
  unresolved(symbol: number, offset: number, outcome: string, answer: Candidate | undefined): void
  wrong(symbol: number, offset: number, error: ErrorClass, answer: Candidate, expected: Site[]): void
  boundExternal(symbol: number, offset: number, answer: Candidate): void
}

/** The locations of one file that share a target, and the one that is shown for them. */
interface Group {
  symbol: number
  count: number
  offset: number
  outcome: string
  answer: Candidate | undefined
}

/** More source lines than anyone reads would hold the whole corpus in memory. */
const FINDINGS_WITH_TEXT = 50_000

/**
 * Collects a finding for each file and target. Every location without a right first answer is "unresolved", whatever
 * the reason, so that a tool that starts to answer it, even wrongly, adds nothing to the ledger.
 */
export function findingsLog(indexed: IndexedSource, answers: ToolAnswers, nameOf: (site: Site) => string, breakdown: Breakdown) {
  const findings: Finding[] = []
  const source = indexed.source.name
  const names: (string | undefined)[] = new Array(indexed.symbols.size).fill(undefined)
  const symbolName = (symbol: number) => {
    names[symbol] ??= shortSymbol(indexed.symbols.bytesOf(symbol))
    return names[symbol]
  }
  const shown = (site: Site) => [nameOf(site), 'at', `${site.path}:${site.line - answers.meta.lineBase + 1}`].join(' ').trim()

  function inFile(file: IndexedFile, score: (log: FileLog) => void): void {
    const unresolved = new Map<number, Group>()
    const external = new Map<number, Group>()
    let text: string | undefined
    const lineText = (line: number) => {
      text ??= readText(file.absolutePath)
      return excerpt(text.slice(file.lines[line], file.lines[line + 1]).replace(/[\r\u2028\u2029]/g, ' '))
    }
    score({
      firstByName: (a, b) => (symbolName(b) < symbolName(a) ? b : a),
      unresolved: (symbol, offset, outcome, answer) => note(unresolved, symbol, offset, outcome, answer),
      boundExternal: (symbol, offset, answer) => note(external, symbol, offset, 'external', answer),
      wrong(symbol, offset, error, answer, expected) {
        note(unresolved, symbol, offset, error, answer)
        breakdown.sample(error, () => {
          const line = lineAt(file.lines, offset)
          return [`${file.path}:${line + 1}`, shown(expected[0] as Site), shown(answer.site), lineText(line)]
        })
      },
    })
    const flush = (groups: Map<number, Group>, metric: string, what: string) => {
      for (const { symbol, count, offset, outcome, answer } of groups.values()) {
        const line = lineAt(file.lines, offset)
        const finding: Finding = {
          metric,
          what,
          source,
          file: file.path,
          name: symbolName(symbol),
          count,
          outcome,
          line: line + 1,
        }
        if (answer) finding.detail = `bound to ${shown(answer.site)}`
        if (findings.length < FINDINGS_WITH_TEXT) finding.text = lineText(line)
        findings.push(finding)
      }
    }
    flush(unresolved, 'resolved', 'unresolved reference')
    flush(external, 'bound-external', 'external reference bound in the project')
  }

  return { findings, inFile }
}

// A wrong answer tells more than a silence, so the first of those is the one shown.
function note(groups: Map<number, Group>, symbol: number, offset: number, outcome: string, answer: Candidate | undefined): void {
  const group = groups.get(symbol)
  if (!group || (answer && !group.answer)) groups.set(symbol, { symbol, count: (group?.count ?? 0) + 1, offset, outcome, answer })
  else group.count += 1
}
