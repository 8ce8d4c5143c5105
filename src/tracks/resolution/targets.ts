import { type Descriptor, descriptorsOf } from '../../references/scip/symbol.js'
import type { SymbolTable } from '../../references/scip/symbol-table.js'
import type { TargetKind } from './rules.js'

const KIND_OF_SUFFIX: Partial<Record<Descriptor['suffix'], TargetKind>> = { method: 'callable', macro: 'callable', type: 'type' }

/** By symbol: 1 where the `targets` rule leaves it out. The index does not say what a local is, so locals stay. */
export function symbolsLeftOut(symbols: SymbolTable, targets: readonly TargetKind[] | undefined): Uint8Array {
  const leftOut = new Uint8Array(symbols.size)
  if (!targets) return leftOut
  for (let symbol = 1; symbol < symbols.size; symbol++) {
    const suffix = descriptorsOf(symbols.text(symbol)).at(-1)?.suffix
    const kind = suffix && KIND_OF_SUFFIX[suffix]
    if (!kind || !targets.includes(kind)) leftOut[symbol] = 1
  }
  return leftOut
}

/** Symbols that an indexer may refer to without a definition, though they are the project's own. */
const NEVER_DEFINED = [
  // An `impl` block, for `Self`.
  /^rust-analyzer .*[ /]impl#\[.*\]$/,
  // A field of a tuple struct.
  /^rust-analyzer .*#\d+\.$/,
  // A property of an object literal.
  /^scip-typescript .*\d`?:$/,
]

export function isNeverDefined(symbol: string): boolean {
  return NEVER_DEFINED.some((pattern) => pattern.test(symbol))
}
