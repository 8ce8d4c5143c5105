import { appendFileSync } from 'node:fs'
import type { Report } from '../../model/report.js'
import { reportBlocks } from '../sections/document.js'
import type { Block } from './blocks.js'
import { markdownOf } from './markdown.js'

export interface Annotation {
  title: string
  message: string
  file?: string | undefined
  line?: number | undefined
}

// GitHub drops a step's summary whole when it passes 1 MiB, and other reporters write there too.
const SUMMARY_BYTES = 900_000

export function isGithubActions(): boolean {
  return process.env.GITHUB_ACTIONS === 'true'
}

/** A workflow command that shows a failure on the pull request. */
export function annotation({ title, message, file, line }: Annotation): string {
  const data = (text: string) => text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A')
  const property = (text: string) => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C')
  const properties = Object.entries({ file, line, title }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${property(String(value))}`,
  )
  return `::error ${properties.join(',')}::${data(message)}\n`
}

/** Appends the report to the job summary, with `notices` on top. All lists shrink alike until it fits. */
export function writeSummary(path: string, report: Report, misses: number, notices: readonly Block[]): void {
  const render = (limit: number) => {
    const blocks = reportBlocks(report, { misses: limit, listed: Math.max(3, limit), detailed: limit > 0 }, 'first')
    return Buffer.from(markdownOf(blocks.toSpliced(2, 0, ...notices)))
  }
  let limit = misses
  let summary = render(limit)
  while (summary.length > SUMMARY_BYTES && limit > 0) {
    limit = Math.floor(limit / 2)
    summary = render(limit)
  }
  appendFileSync(path, summary.subarray(0, summary.lastIndexOf('\n', SUMMARY_BYTES) + 1))
}
