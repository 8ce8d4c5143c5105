import { describeExit, start } from '../../../system/process/run.js'
import type { Parsed } from '../../contract.js'
import { definitionsOf } from './definitions.js'
import { at, readTree, spanOf } from './tree.js'

// A file does not say its edition. Editions differ in their keywords, so any that parses a file finds the same items.
const EDITIONS = ['2021', '2024', '2018', '2015']

/** What one file defines, under the first edition that accepts it. */
export async function parseRust(rustc: string, source: Buffer, signal?: AbortSignal): Promise<Parsed> {
  let error = ''
  for (const edition of EDITIONS) {
    const { tree, exit } = await printTree(rustc, source, edition, signal)
    // It prints a tree for some broken files too.
    if (exit.exitCode === 0) return definitionsOf(tree, linesOf(source))
    if (exit.exitCode !== 1) return { error: describeExit('rustc', exit), reason: 'parser crashed' }
    error ||= exit.stderr
      .replace(/^<anon>:(\d+):\d+: error\S*:/, 'line $1:')
      .split('\n', 1)
      .join('')
  }
  return { error }
}

/**
 * Parses files in one process, each as a module of one crate. Undefined if any has an error or reaches out of its module,
 * as an open comment or a stray brace would.
 */
export async function parseTogether(rustc: string, sources: Buffer[]): Promise<Parsed[] | undefined> {
  const crate = Buffer.concat(sources.flatMap((source) => [Buffer.from('mod file {\n'), source, Buffer.from('\n}\n')]))
  const { tree, exit } = await printTree(rustc, crate, '2021')
  const modules = at(tree, '*', 'items')?.children ?? []
  if (exit.exitCode !== 0 || modules.length !== sources.length) return undefined
  const lines = linesOf(crate)
  const answers: Parsed[] = []
  let opening = 1
  for (const [index, source] of sources.entries()) {
    const closing = opening + linesOf(source).length + 1
    const { line, endLine } = spanOf(modules[index])
    const items = at(modules[index], 'kind')
    if (!items || line !== opening || endLine !== closing) return undefined
    answers.push(definitionsOf(items, lines, opening))
    opening = closing + 1
  }
  return answers
}

async function printTree(rustc: string, source: Buffer, edition: string, signal?: AbortSignal) {
  const args = ['--edition', edition, '--error-format=short', '--color=never', '-Awarnings', '-Zunpretty=ast-tree', '-']
  const child = await start(rustc, args, { env: { RUSTC_BOOTSTRAP: '1', RUSTC_ICE: '0' }, signal })
  child.stdin.end(source)
  const tree = await readTree(child.stdout)
  const exit = await child.exit
  signal?.throwIfAborted()
  return { tree, exit }
}

function linesOf(source: Buffer): string[] {
  return source
    .toString('utf8')
    .replace(/^\uFEFF/, '')
    .split('\n')
}
