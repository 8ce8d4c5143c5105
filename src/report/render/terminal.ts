import picocolors from 'picocolors'
import stringWidth from 'string-width'
import type { Report } from '../../model/report.js'
import { number } from '../messages/figures.js'
import { reportBlocks } from '../sections/document.js'
import type { Block, Cell, Tone } from './blocks.js'
import { inert } from './plain.js'

export interface Terminal {
  colour: boolean
  width: number
}

export function terminalOf(stream: { isTTY?: boolean; columns?: number }): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  const colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb')
  return { colour, width: Math.max(40, Math.min(stream.columns || 120, 160)) }
}

/** With `misses`, that many findings of each metric are listed too. */
export function renderTerminal(report: Report, terminal: Terminal, misses = 0): string {
  return drawBlocks(reportBlocks(report, { misses, listed: Math.max(5, misses), detailed: false }, 'last'), terminal)
}

export function drawBlocks(blocks: readonly Block[], { colour, width }: Terminal): string {
  const colours = picocolors.createColors(colour)
  const tones = { good: colours.green, bad: colours.red, warning: colours.yellow, quiet: colours.dim }
  const paint = (text: string, tone: Tone | undefined) => (tone ? tones[tone](text) : text)
  const lines = blocks.flatMap((block, index): string[] => {
    const gap = block.type !== 'text' || blocks[index - 1]?.type === 'table' || blocks[index - 1]?.type === 'list' ? [''] : []
    if (block.type === 'heading') return ['', colours.bold(inert(block.text))]
    if (block.type === 'message') return block.text.split('\n').map((line) => paint(inert(line), block.tone))
    if (block.type === 'text') return [...gap, ...wrap(block.text, width).map((line) => paint(inert(line), block.tone))]
    if (block.type === 'table') {
      const header = block.columns.map(
        (text, column): Cell => ({ text, tone: 'quiet', figure: block.rows.some((row) => row[column]?.figure) }),
      )
      return [...gap, ...(block.title ? [inert(block.title)] : []), ...align([header, ...block.rows], paint)]
    }
    const items = block.items.map(
      ({ place, name, remark }) =>
        `  ${[inert(place), inert(name), remark && colours.dim(inert(remark))].filter(Boolean).join('  ')}`,
    )
    return [
      ...gap,
      paint(inert(block.title), block.tone),
      ...items,
      ...(block.more > 0 ? [colours.dim(`  … ${number(block.more)} more`)] : []),
    ]
  })
  return `${lines.join('\n')}\n`
}

function align(rows: Cell[][], paint: (text: string, tone: Tone | undefined) => string): string[] {
  const cells = rows.map((row) =>
    row.map((cell) => ({ ...cell, text: inert(cell.text) })).map((cell) => ({ ...cell, width: stringWidth(cell.text) })),
  )
  const widths = (cells[0] ?? []).map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column]?.width ?? 0), 0))
  return cells.map((row) => {
    const padded = row.map(({ text, tone, figure, width }, column) => {
      const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - width))
      return figure ? padding + paint(text, tone) : (text && paint(text, tone)) + padding
    })
    return `  ${padded.join('  ')}`.trimEnd()
  })
}

// A command in backticks stays on one line, where it can be copied.
function wrap(text: string, width: number): string[] {
  const lines: string[] = []
  for (const word of text.match(/(?:`[^`]*`|[^ ])+/g) ?? []) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(last === undefined ? word : `  ${word}`)
  }
  return lines
}
