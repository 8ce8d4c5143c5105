import { describeExit, start } from '../../system/process.js'
import type { Parsed } from '../contract.js'
import { definitionsOf } from './definitions.js'
import { readTree } from './tree.js'

// A file does not say its edition. Editions differ in their keywords, so any that parses a file finds the same items.
const EDITIONS = ['2021', '2024', '2018', '2015']

/** What one file defines, under the first edition that accepts it. */
export async function parseRust(rustc: string, source: Buffer, signal?: AbortSignal): Promise<Parsed> {
  let error = ''
  for (const edition of EDITIONS) {
    const args = ['--edition', edition, '--error-format=short', '--color=never', '-Awarnings', '-Zunpretty=ast-tree', '-']
    const child = await start(rustc, args, { env: { RUSTC_BOOTSTRAP: '1', RUSTC_ICE: '0' }, signal })
    child.stdin.end(source)
    const tree = await readTree(child.stdout)
    // It prints a tree for some broken files too.
    const exit = await child.exit
    signal?.throwIfAborted()
    if (exit.exitCode === 0)
      return definitionsOf(
        tree,
        source
          .toString('utf8')
          .replace(/^\uFEFF/, '')
          .split('\n'),
      )
    if (exit.exitCode !== 1) return { error: describeExit('rustc', exit), reason: 'parser crashed' }
    error ||= exit.stderr
      .replace(/^<anon>:(\d+):\d+: error\S*:/, 'line $1:')
      .split('\n', 1)
      .join('')
  }
  return { error }
}
