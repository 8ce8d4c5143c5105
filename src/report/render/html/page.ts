import { createHash } from 'node:crypto'
import type { Report } from '../../../model/report.js'
import { clean, readText } from '../../../system/files/text.js'
import { packageFile } from '../../../system/paths.js'
import { overviewBlocks, suiteSections, titleBlocks, unmeasuredSection } from '../../sections/document.js'
import { regressionsSection } from '../../sections/regressions.js'
import type { View } from '../blocks.js'
import { escapeHtml } from '../plain.js'
import { blocksHtml } from './blocks.js'
import { withLegend } from './legend.js'
import { pageData, type SourceReader } from './page-data.js'

// The script lists the findings, a page at a time.
const VIEW: View = { misses: 0, listed: 200, detailed: true }

/** One page that needs no network: an overview, each suite's tables, and every finding that the report holds. */
export function renderHtml(report: Report, read: SourceReader): string {
  const style = clean(readText(packageFile('src/report/page/page.css')))
  const script = clean(readText(packageFile('dist/report/page.js')))
  const hash = createHash('sha256').update(script).digest('base64')
  const overview = [
    ...titleBlocks(report),
    ...overviewBlocks(report, regressionsSection(report, VIEW)),
    ...unmeasuredSection(report),
  ]
  const suites = [...suiteSections(report, VIEW)].map(
    ([suite, blocks]) => `<section data-suite="${escapeHtml(suite)}">\n${blocksHtml(withLegend(blocks), suite)}\n</section>`,
  )
  const findings = JSON.stringify(pageData(report, read)).replaceAll('<', '\\u003c')
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>Recall report (${escapeHtml(report.profile)})</title>
<style>${style}</style>
</head>
<body>
<header>
<nav></nav>
<input type="search" placeholder="Search: file, file:line, name, trait or code ( / )" aria-label="Search the findings">
<output aria-live="polite"></output>
</header>
<main>
<section>
${blocksHtml(overview)}
</section>
${suites.join('\n')}
<div id="view"></div>
<div class="keys" hidden>
<button id="previous">Previous (p)</button><button id="next">Next (n)</button><output aria-live="polite"></output>
</div>
</main>
<script type="application/json" id="findings">${findings}</script>
<script>${script}</script>
</body>
</html>
`
}
