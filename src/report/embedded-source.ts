import { join } from 'node:path'
import { excerpt, type Finding } from '../model/finding.js'
import type { Measurement } from '../model/measurement.js'
import { own } from '../model/order.js'
import { clean, readText } from '../system/files/text.js'
import { mebibytes } from '../system/limits.js'
import type { SourceReader } from './render/html/page-data.js'

const BYTES_OF_A_FILE = 512 * 1024
const BYTES_IN_ALL = 8 * 1024 * 1024

/** For a page that is rendered from a stored report, which holds one line for each finding. */
export const storedLinesOnly: SourceReader = () => ({ missing: 'this page was rendered from a stored report' })

/** Reads the corpus files that have findings, from where the run found them, until the page has its limit. */
export function corpusReader(measurements: readonly Pick<Measurement, 'suite' | 'roots' | 'sourceWithheld'>[]): SourceReader {
  let room = BYTES_IN_ALL
  return (suite, findings) => {
    const [{ source, file }] = findings
    // Only a selected file gives a finding its text. Any other path is a tool's word, and is not read.
    if (!findings.some(({ text }) => text)) {
      const isWithheld = measurements.some((each) => each.suite === suite && each.sourceWithheld)
      return { missing: isWithheld ? 'its lines are withheld' : 'none of them is on a line of the corpus' }
    }
    if (room <= 0) return { missing: `the page embeds at most ${mebibytes(BYTES_IN_ALL)} of source, the worst files first` }
    const root = measurements.map((each) => each.suite === suite && own(each.roots, source)).find(Boolean)
    const text = root ? textIn(root, file) : undefined
    const lines = text?.split('\n')
    if (text === undefined || !lines || !findings.every((finding) => isOnItsLine(finding, lines))) {
      return { missing: 'the file that was measured was not there when the page was written' }
    }
    const bytes = Buffer.byteLength(text)
    if (bytes > BYTES_OF_A_FILE) return { missing: `the page embeds no file over ${BYTES_OF_A_FILE / 1024} KiB` }
    room -= bytes
    return { text }
  }
}

// Shards may be merged on a machine that has no corpus.
function textIn(root: string, file: string): string | undefined {
  try {
    return clean(readText(join(root, file)))
  } catch {
    return undefined
  }
}

function isOnItsLine({ line, text }: Finding, lines: readonly string[]): boolean {
  return !line || !text || excerpt(lines[line - 1] ?? '') === text
}
