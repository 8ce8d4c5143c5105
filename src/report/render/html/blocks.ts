import { type Block, type Cell, cutTitle, type Item, type Link, type TableBlock } from '../blocks.js'
import { escapeHtml, visible } from '../plain.js'

/** Links that name no suite lead into `suite`. */
export function blocksHtml(blocks: readonly Block[], suite?: string): string {
  return blocks.map((block) => blockHtml(block, suite)).join('\n')
}

function blockHtml(block: Block, suite: string | undefined): string {
  if (block.type === 'heading') return `<h${block.level}>${escapeHtml(block.text)}</h${block.level}>`
  if (block.type === 'text' || block.type === 'message') return `<p${classes(block.tone)}>${sentenceHtml(block.text)}</p>`
  if (block.type === 'table') return tableHtml(block, suite)
  const summary = `<summary${classes(block.tone)}>${sentenceHtml(cutTitle(block))}</summary>`
  const items = block.items.map((item) => itemHtml(item, suite))
  return `<details class="list"${block.folded ? '' : ' open'}>${summary}<ul>\n${items.join('\n')}\n</ul></details>`
}

/** Our sentences put options and commands in backticks. */
function sentenceHtml(text: string): string {
  return text
    .split('\n')
    .map((line) => escapeHtml(line).replace(/`([^`]+)`/g, '<code class="inline">$1</code>'))
    .join('<br>')
}

function tableHtml({ title, columns, rows, folded, labels = 1 }: TableBlock, suite: string | undefined): string {
  const head = columns.map((name, column) => {
    const style = classes(rows.some((row) => row[column]?.figure) && 'figure', column === labels - 1 && 'name')
    return `<th${style}>${escapeHtml(name)}</th>`
  })
  const body = withEveryRowNamed(rows).map((row) => {
    const cells = row.map((cell, column) => cellHtml(cell, { title: columns[column] ?? '', names: column === labels - 1 }, suite))
    return `<tr>${cells.join('')}</tr>`
  })
  const table = `<div class="table"><table><thead><tr>${head.join('')}</tr></thead><tbody>\n${body.join('\n')}\n</tbody></table></div>`
  return title ? `<details${folded ? '' : ' open'}><summary>${escapeHtml(title)}</summary>${table}</details>` : table
}

// A terminal leaves a repeated name out. On a narrow screen each row stands alone, and needs it.
function withEveryRowNamed(rows: readonly Cell[][]): Cell[][] {
  let name = ''
  return rows.map(([first = { text: '' }, ...others]) => {
    name = first.text || name
    return [first.text ? first : { text: name, tone: 'quiet' }, ...others]
  })
}

interface Column {
  title: string
  /** It is the last of those that name a row. */
  names: boolean
}

function cellHtml({ text, tone, figure, bar, grade, link }: Cell, column: Column, suite: string | undefined): string {
  const mark = bar?.floor === undefined ? '' : `<b style="left:${bar.floor}%"></b>`
  const title = bar?.floor === undefined ? '' : ` title="floor ${bar.floor}%"`
  const drawn = bar ? `<span class="bar"${title}><i style="width:${Math.floor(bar.value * 10) / 10}%"></i>${mark}</span>` : ''
  // A long fraction may wrap, rather than push a column out of sight.
  const content = bar ? escapeHtml(text).replace('/', '/<wbr>') : escapeHtml(text)
  const style = classes(tone, figure && 'figure', grade && `graded-${grade}`, column.names && 'name')
  // A narrow screen shows each row as a card, where a cell is named by its column.
  return `<td${style} data-column="${escapeHtml(column.title)}">${linked(content, link, suite)}${drawn}</td>`
}

function itemHtml({ place, name, remark, code, link }: Item, suite: string | undefined): string {
  const part = (tag: string, text: string | undefined) => (text ? `<${tag}>${escapeHtml(text)}</${tag}> ` : '')
  return `<li><span>${linked(escapeHtml(place), link, suite)}</span> ${part('b', name)}${part('i', remark)}${part('code', code)}</li>`
}

function linked(html: string, link: Link | undefined, suite: string | undefined): string {
  if (!link) return html
  const parts = Object.entries({ suite, ...link }).filter(([, value]) => value !== undefined)
  const fragment = new URLSearchParams(parts.map(([name, value]): [string, string] => [name, visible(String(value))]))
  return `<a href="#${escapeHtml(fragment.toString())}">${html}</a>`
}

function classes(...names: (string | false | undefined)[]): string {
  const list = names.filter(Boolean).join(' ')
  return list && ` class="${list}"`
}
