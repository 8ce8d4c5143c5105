import stringWidth from 'string-width'
import wrapAnsi from 'wrap-ansi'
import type { Cell, TableBlock, Tone } from './blocks.js'
import { inert } from './plain.js'

export type Paint = (text: string, tone: Tone | undefined) => string

interface Column {
  cells: Cell[]
  width: number
  isFigure: boolean
}

const GAP = '  '
const NARROWEST_TEXT = 24

/** No line is wider than the terminal: long text wraps inside its column, and columns that do not fit go below. */
export function tableLines({ columns: names, rows, labels = 1 }: TableBlock, width: number, paint: Paint): string[] {
  const columns = names.map((name, index): Column => {
    const isFigure = rows.some((row) => row[index]?.figure)
    const header: Cell = { text: name, tone: 'quiet', figure: isFigure }
    const cells = [header, ...rows.map((row) => row[index] ?? { text: '' })].map((cell) => ({ ...cell, text: inert(cell.text) }))
    return { cells, isFigure, width: cells.reduce((widest, { text }) => Math.max(widest, stringWidth(text)), 0) }
  })
  narrowText(columns, width)
  return splitToFit(columns, labels, width).flatMap((part, index) => [...(index > 0 ? [''] : []), ...drawn(part, paint)])
}

function widthOf(columns: readonly Column[]): number {
  return columns.reduce((sum, column) => sum + GAP.length + column.width, 0)
}

function narrowText(columns: Column[], width: number): void {
  while (widthOf(columns) > width) {
    const [widest] = columns.filter(({ isFigure }) => !isFigure).sort((a, b) => b.width - a.width)
    if (!widest || widest.width <= NARROWEST_TEXT) return
    widest.width -= 1
  }
}

/** Each part repeats the first `labels` columns. */
function splitToFit(columns: Column[], labels: number, width: number): Column[][] {
  const leading = columns.slice(0, labels)
  let part = [...leading]
  const parts = [part]
  for (const column of columns.slice(labels)) {
    if (part.length > labels && widthOf([...part, column]) > width) {
      part = [...leading]
      parts.push(part)
    }
    part.push(column)
  }
  return parts
}

function drawn(columns: Column[], paint: Paint): string[] {
  return (columns[0]?.cells ?? []).flatMap((_, row) => {
    const cells = columns.map(({ cells, width }) => {
      const cell = cells[row] ?? { text: '' }
      const lines = stringWidth(cell.text) > width ? wrapAnsi(cell.text, width, { hard: true }).split('\n') : [cell.text]
      return { ...cell, width, lines }
    })
    const height = Math.max(...cells.map(({ lines }) => lines.length))
    return Array.from({ length: height }, (_, line) => {
      const padded = cells.map(({ lines, width, tone, grade, figure }) => {
        const text = lines[line] ?? ''
        const padding = ' '.repeat(Math.max(0, width - stringWidth(text)))
        const painted = text && paint(text, tone ?? grade)
        return GAP + (figure ? padding + painted : painted + padding)
      })
      // A wrapped line may start with what a CI runner takes for a command.
      return padded
        .join('')
        .trimEnd()
        .replace(/^(\s*)::/, '$1\\::')
    })
  })
}
