import wrapAnsi from 'wrap-ansi'
import { ROOMS, type Watched, watchScreen } from '../sections/watch/screen.js'
import { drawBlocks, type Terminal } from './terminal.js'

/** The most that fits in `height` lines. A line that is too long is cut, never wrapped. */
export function renderWatchScreen(watched: readonly Watched[], terminal: Terminal, height: number): string {
  const blocksFor = watchScreen(watched)
  let lines: string[] = []
  for (const room of ROOMS) {
    lines = drawBlocks(blocksFor(room), terminal).trimEnd().split('\n')
    if (lines.length <= height) break
  }
  return `${lines.map((line) => cut(line, terminal.width)).join('\n')}\n`
}

function cut(line: string, width: number): string {
  const parts = (columns: number) => wrapAnsi(line, columns, { hard: true, wordWrap: false, trim: false }).split('\n')
  return parts(width).length === 1 ? line : `${parts(width - 1)[0]}…`
}
