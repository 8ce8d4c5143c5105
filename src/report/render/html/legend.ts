import type { Block } from '../blocks.js'

/** Explains what a suite's tables show, under the last table of figures that is not folded. */
export function withLegend(blocks: readonly Block[]): Block[] {
  const isOfFigures = (block: Block) => block.type === 'table' && block.rows.flat().some(({ bar }) => bar) && !block.folded
  const tables = blocks.filter((block) => block.type === 'table').filter(isOfFigures)
  const cells = tables.flatMap(({ rows }) => rows.flat())
  const words = [...tables.flatMap(({ columns }) => columns), ...cells.map(({ text }) => text)]
  const sentences = [
    cells.some(({ link }) => link) && 'An underlined figure opens the findings behind it.',
    cells.some(({ bar, link }) => bar && bar.value < 100 && !link) && 'The other figures have no findings of their own.',
    cells.some(({ bar }) => bar?.floor !== undefined) && 'The tick on a bar is its floor.',
    words.includes('recall-all') && '`recall` is over the files that the tool holds, and `recall-all` is over all files.',
  ].filter(Boolean)
  if (sentences.length === 0) return [...blocks]
  return blocks.toSpliced(blocks.findLastIndex(isOfFigures) + 1, 0, { type: 'text', text: sentences.join(' '), tone: 'quiet' })
}
