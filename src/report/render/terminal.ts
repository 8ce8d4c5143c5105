import picocolors from 'picocolors'
import type { Report } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { type RunNews, terminalBlocks } from '../sections/terminal.js'
import type { Block, Tone } from './blocks.js'
import { inert } from './plain.js'
import { tableLines } from './terminal-table.js'

export interface Terminal {
  colour: boolean
  width: number
}

export function terminalOf(stream: { isTTY?: boolean; columns?: number }): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  const colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb')
  return { colour, width: Math.max(40, Math.min(stream.columns || 140, 160)) }
}

/** With `misses`, that many findings of each metric are listed too. */
export function renderTerminal(report: Report, terminal: Terminal, misses = 0, news: RunNews = {}): string {
  return drawBlocks(terminalBlocks(report, misses, news), terminal)
}

export function drawBlocks(blocks: readonly Block[], { colour, width }: Terminal): string {
  const colours = picocolors.createColors(colour)
  const tones = { good: colours.green, bad: colours.red, warning: colours.yellow, quiet: colours.dim }
  const paint = (text: string, tone: Tone | undefined) => (tone ? tones[tone](text) : text)
  const lines = blocks.flatMap((block, index): string[] => {
    const gap = hasGapAbove(block, blocks[index - 1]) ? [''] : []
    if (block.type === 'heading') return ['', colours.bold(inert(block.text))]
    if (block.type === 'message') return block.text.split('\n').map((line) => paint(inert(line), block.tone))
    if (block.type === 'text') return [...gap, ...wrap(block.text, width).map((line) => paint(inert(line), block.tone))]
    if (block.type === 'table') return [...gap, ...(block.title ? [inert(block.title)] : []), ...tableLines(block, width, paint)]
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

function hasGapAbove({ type }: Block, above: Block | undefined): boolean {
  return type === 'text' ? above?.type === 'table' || above?.type === 'list' : above?.type !== 'heading'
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
