import type { Block, Tone } from '../report/render/blocks.js'
import { drawBlocks, terminalOf } from '../report/render/terminal.js'

/** The documented exit codes. */
export const EXIT = { ok: 0, failed: 1, misuse: 2 } as const

export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

export function print(blocks: readonly Block[]): void {
  process.stdout.write(drawBlocks(blocks, terminalOf(process.stdout)))
}

export function say(text: string, tone?: Tone): void {
  print([{ type: 'message', text, tone }])
}

export function complain(text: string): void {
  process.stderr.write(drawBlocks([{ type: 'message', text, tone: 'bad' }], terminalOf(process.stderr)))
}
