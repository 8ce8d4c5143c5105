import type { LoadedSource } from '../corpus/load.js'
import { excerpt, FINDINGS_KEPT, type Finding } from '../model/finding.js'
import { increment } from '../model/order.js'
import { clean, readText } from '../system/files/text.js'

const indexes = new WeakMap<LoadedSource, Map<string, string>>()

/** The lines of a selected file, or none if the source has no such file. */
export function linesOfFile(source: LoadedSource, path: string): string[] {
  const index =
    indexes.get(source) ?? new Map(source.files.filter((file) => !file.unreadable).map((file) => [file.path, file.absolutePath]))
  indexes.set(source, index)
  const absolutePath = index.get(path)
  return absolutePath ? clean(readText(absolutePath)).split('\n') : []
}

/** Sets the `text` of findings that have a line, on as many of each metric as a report can keep. A file is read once if its findings stand together. */
export function withSourceLines(source: LoadedSource, findings: Finding[]): Finding[] {
  const given = new Map<string, number>()
  let current: { file: string; lines: string[] } | undefined
  for (const finding of findings) {
    if (!finding.line || (given.get(finding.metric) ?? 0) >= FINDINGS_KEPT) continue
    increment(given, finding.metric)
    if (current?.file !== finding.file) current = { file: finding.file, lines: linesOfFile(source, finding.file) }
    // A copy, since V8 keeps a whole text in memory for the sake of one slice.
    const text = structuredClone(excerpt(current.lines[finding.line - 1] ?? ''))
    if (text) finding.text = text
  }
  return findings
}
