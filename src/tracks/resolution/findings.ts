import { excerpt, FINDINGS_KEPT, type Finding } from '../../model/finding.js'
import { lineAt } from '../../references/scip/positions.js'
import { shortSymbol } from '../../references/scip/symbol.js'
import { readText } from '../../system/files/text.js'
import type { Breakdown } from './breakdown.js'
import type { IndexedFile, IndexedSource } from './indexed-source.js'
import type { Candidate, ErrorClass } from './judge.js'
import { wordAt } from './placement.js'
import type { Site, ToolAnswers } from './tool-answers.js'

export interface FileLog {
  /** Of two symbols, the one to name in a finding. It does not depend on the order of the index. */
  firstByName(a: number, b: number): number
  unresolved(symbol: number, offset: number, outcome: string, answer: Candidate | undefined): void
  wrong(symbol: number, offset: number, error: ErrorClass, answer: Candidate, expected: Site[]): void
  boundExternal(symbol: number, offset: number, answer: Candidate): void
  boundLocal(offset: number, answer: Candidate): void
}

/** The locations of one file that share a target, and the one that is shown for them. */
interface Group {
  count: number
  offset: number
  outcome: string
  answer: Candidate | undefined
}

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
    // The index only numbers its locals, so they go by the word in the source.
    const local = new Map<string, Group>()
    let text: string | undefined
    const fileText = () => {
      text ??= readText(file.absolutePath)
      return text
    }
    const lineText = (line: number) =>
      excerpt(
        fileText()
          .slice(file.lines[line], file.lines[line + 1])
          .replace(/[\r\u2028\u2029]/g, ' '),
      )
    score({
      firstByName: (a, b) => (symbolName(b) < symbolName(a) ? b : a),
      unresolved: (symbol, offset, outcome, answer) => note(unresolved, symbol, offset, outcome, answer),
      boundExternal: (symbol, offset, answer) => note(external, symbol, offset, 'external', answer),
      boundLocal: (offset, answer) => note(local, wordAt(fileText(), offset), offset, 'local', answer),
      wrong(symbol, offset, error, answer, expected) {
        note(unresolved, symbol, offset, error, answer)
        breakdown.sample(error, () => {
          const line = lineAt(file.lines, offset)
          return [`${file.path}:${line + 1}`, shown(expected[0] as Site), shown(answer.site), lineText(line)]
        })
      },
    })
    const flush = <Key>(groups: Map<Key, Group>, nameOfKey: (key: Key) => string, metric: string, what: string) => {
      for (const [key, { count, offset, outcome, answer }] of groups) {
        const line = lineAt(file.lines, offset)
        const finding: Finding = {
          metric,
          what,
          source,
          file: file.path,
          name: nameOfKey(key),
          count,
          outcome,
          line: line + 1,
        }
        if (answer) finding.detail = `bound to ${shown(answer.site)}`
        if (findings.length < FINDINGS_KEPT) finding.text = lineText(line)
        findings.push(finding)
      }
    }
    flush(unresolved, symbolName, 'resolved', 'unresolved reference')
    flush(external, symbolName, 'bound-external', 'external reference bound in the project')
    flush(local, (word) => word, 'bound-local', 'local reference bound in another file')
  }

  return { findings, inFile }
}

// A wrong answer tells more than a silence, so the first of those is the one shown.
function note<Key>(groups: Map<Key, Group>, key: Key, offset: number, outcome: string, answer: Candidate | undefined): void {
  const group = groups.get(key)
  if (!group || (answer && !group.answer)) groups.set(key, { count: (group?.count ?? 0) + 1, offset, outcome, answer })
  else group.count += 1
}
