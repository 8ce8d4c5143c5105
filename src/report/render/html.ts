import { createHash } from 'node:crypto'
import type { Report } from '../../model/report.js'
import { packageFile } from '../../system/paths.js'
import { clean, readText } from '../../system/text.js'
import { number } from '../messages/figures.js'
import { reportBlocks } from '../sections/document.js'
import type { Block, Cell, Item } from './blocks.js'
import { visible } from './plain.js'

const EVERYTHING = Number.POSITIVE_INFINITY

/** One page that needs no network, with every finding that the report holds. */
export function renderHtml(report: Report): string {
  const [style, script] = ['page.css', 'page.js'].map((name) => clean(readText(packageFile(`src/report/page/${name}`))))
  const hash = createHash('sha256')
    .update(script ?? '')
    .digest('base64')
  const blocks = reportBlocks(report, { misses: EVERYTHING, listed: EVERYTHING, detailed: true }, 'first')
  const links = blocks.flatMap((block, index) =>
    block.type === 'heading' && block.level === 2 ? `<a href="#s${index}">${escapeHtml(block.text)}</a>` : [],
  )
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
<input type="search" placeholder="Search the findings by file, name, trait or source line" aria-label="Search the findings">
<output aria-live="polite"></output>
<nav>${links.join('')}</nav>
</header>
<main>
${blocks.map(blockHtml).join('\n')}
</main>
<script>${script}</script>
</body>
</html>
`
}

export function escapeHtml(text: string): string {
  return visible(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

function blockHtml(block: Block, index: number): string {
  if (block.type === 'heading') return `<h${block.level} id="s${index}">${escapeHtml(block.text)}</h${block.level}>`
  if (block.type === 'text' || block.type === 'message') return `<p${classes(block.tone)}>${escapeHtml(block.text)}</p>`
  if (block.type === 'list') {
    const more = block.more > 0 ? `<p class="quiet">… ${number(block.more)} more</p>` : ''
    const summary = `<summary${classes(block.tone)}>${escapeHtml(block.title)}</summary>`
    return `<details class="list"${block.folded ? '' : ' open'}>${summary}<ul>\n${block.items.map(itemHtml).join('\n')}\n</ul>${more}</details>`
  }
  const head = block.columns.map(
    (name, column) => `<th${classes(block.rows.some((row) => row[column]?.figure) && 'figure')}>${escapeHtml(name)}</th>`,
  )
  const rows = block.rows.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`)
  const table = `<div class="table"><table><thead><tr>${head.join('')}</tr></thead><tbody>\n${rows.join('\n')}\n</tbody></table></div>`
  return block.title
    ? `<details${block.folded ? '' : ' open'}><summary>${escapeHtml(block.title)}</summary>${table}</details>`
    : table
}

function cellHtml({ text, tone, figure, bar }: Cell): string {
  const mark = bar?.floor === undefined ? '' : `<b style="left:${bar.floor}%"></b>`
  const title = bar?.floor === undefined ? '' : ` title="floor ${bar.floor}%"`
  const drawn = bar ? `<span class="bar"${title}><i style="width:${Math.floor(bar.value * 10) / 10}%"></i>${mark}</span>` : ''
  return `<td${classes(tone, figure && 'figure')}>${escapeHtml(text)}${drawn}</td>`
}

function itemHtml({ place, name, remark, code }: Item): string {
  const part = (tag: string, text: string | undefined) => (text ? `<${tag}>${escapeHtml(text)}</${tag}> ` : '')
  return `<li>${part('span', place)}${part('b', name)}${part('i', remark)}${part('code', code)}</li>`
}

function classes(...names: (string | false | undefined)[]): string {
  const list = names.filter(Boolean).join(' ')
  return list && ` class="${list}"`
}
