import type { Report } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { reportBlocks } from '../sections/document.js'
import { type Block, type Cell, cutTitle, type Item } from './blocks.js'
import { escapeHtml, visible } from './plain.js'

export function renderMarkdown(report: Report, misses: number): string {
  return markdownOf(reportBlocks(report, { misses, listed: Math.max(5, misses), detailed: true }))
}

export function markdownOf(blocks: readonly Block[]): string {
  return `${blocks.map(blockText).join('\n\n')}\n`
}

function blockText(block: Block): string {
  if (block.type === 'heading') return `${'#'.repeat(block.level)} ${text(block.text)}`
  if (block.type === 'message')
    return block.text
      .split('\n')
      .map((line) => blockText({ ...block, type: 'text', text: line }))
      .join('  \n')
  if (block.type === 'text') return block.tone === 'bad' ? `**${text(block.text)}**` : text(block.text)
  const body = block.type === 'table' ? table(block.columns, block.rows) : items(block.items, block.more)
  if (!block.title) return body
  return block.folded
    ? `<details><summary>${escapeHtml(block.type === 'list' ? cutTitle(block) : block.title)}</summary>\n\n${body}\n\n</details>`
    : `${text(block.title)}\n\n${body}`
}

function table(columns: string[], rows: Cell[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  const cell = (each: Cell) => (each.tone === 'bad' ? `**${text(each.text)}**` : text(each.text))
  const rule = columns.map((_, column) => (rows.some((row) => row[column]?.figure) ? '--:' : '---'))
  return [line(columns.map(text)), line(rule), ...rows.map((row) => line(row.map(cell)))].join('\n')
}

function items(list: Item[], more: number): string {
  const lines = list.map(({ place, name, remark }) => `- ${[code(place), code(name), text(remark)].filter(Boolean).join(' ')}`)
  return [...lines, ...(more > 0 ? [`- … ${number(more)} more`] : [])].join('\n')
}

// Also what GitHub adds to CommonMark: tables, strike-through, maths, and bare links.
function text(plain: string): string {
  return visible(plain)
    .trim()
    .replace(/[\\`*[\]<|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\.|@/gu, '\\$&')
    .replace(/^([>+=-])/, '\\$1')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
}

function code(plain: string): string {
  const content = visible(plain)
  const fence = '`'.repeat(Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1)
  const padding = /^[` ]|[` ]$/.test(content) ? ' ' : ''
  return content && `${fence}${padding}${content}${padding}${fence}`
}
