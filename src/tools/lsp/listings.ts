import { z } from 'zod'
import type { Listed } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reference } from '../../references/contract.js'
import { referenceKind } from '../kinds.js'

/** The protocol's SymbolKind, from 1. */
export const KINDS = (
  'file module namespace package class method property field constructor enum interface function variable constant ' +
  'string number boolean array object key null enumMember struct event operator typeParameter'
).split(' ')

export const EVERY_KIND = { valueSet: KINDS.map((_, index) => index + 1) }

/** The protocol has no word for an alias, a union or a macro. By language, what else its servers mean by a word. */
const ALSO_MEANS: Record<string, Record<string, string[]>> = {
  c: { class: ['type'], struct: ['union'] },
  cpp: { class: ['type'], struct: ['union'] },
  objc: { class: ['type', 'struct', 'union'], struct: ['union'] },
  // gopls goes by the underlying type, as in `type Check func()`.
  go: { function: ['type'] },
  rust: { function: ['macro'], struct: ['union'] },
}

const C_FAMILY = ['c', 'cpp', 'objc']
const CLANGD_ANONYMOUS = /^\((anonymous|unnamed)\b.*\)$/

/** jdtls names a class without a name after its text: `new Runnable() {...}`. */
const JDTLS_ANONYMOUS = /\{\.\.\.\}$/

const positionSchema = z.object({ line: z.int().nonnegative(), character: z.number().nullish() })
const rangeSchema = z.object({ start: positionSchema, end: positionSchema.nullish() })

// DocumentSymbol has `range`, `selectionRange` and `children`. SymbolInformation has `location` and `containerName`.
const symbolSchema = z.object({
  name: z.string(),
  kind: z.int(),
  range: rangeSchema.nullish(),
  selectionRange: rangeSchema.nullish(),
  location: z.object({ range: rangeSchema.nullish() }).nullish(),
  containerName: z.string().nullish(),
  get children() {
    return z.array(symbolSchema).nullish()
  },
})

export const symbolsSchema = z.array(symbolSchema, 'expected an array of symbols')

type LspSymbol = z.infer<typeof symbolSchema>

/** A server's symbols for one file, nested or flat, as listings. */
export function listingsOf(
  symbols: LspSymbol[],
  { language, kinds }: Pick<Reference, 'language' | 'kinds'>,
  text = '',
): Listed[] {
  const lines = text.includes('...') ? text.split(/\r\n?|\n/) : []
  const containers = new Map(symbols.toReversed().map((symbol) => [symbol.name, symbol]))
  const listings: Listed[] = []

  const visit = (symbol: LspSymbol, parent: LspSymbol | undefined, namedParent: LspSymbol | undefined) => {
    const isDefinition = !definesNothing(symbol, language)
    if (
      isDefinition &&
      !isValueOf(symbol, parent) &&
      symbol.name &&
      !(language === 'java' && JDTLS_ANONYMOUS.test(symbol.name))
    ) {
      const container = parent ?? containers.get(symbol.containerName ?? '')
      const word = wordOf(symbol)
      const meaning = meaningOf(word, container && wordOf(container), language)
      const holder = parent ? namedParent : container
      const start = (symbol.selectionRange ?? symbol.location?.range)?.start
      const column = start?.character ?? 0
      const isSpread = symbol.name === '<unknown>' && lines[start?.line ?? -1]?.startsWith('...', column)
      listings.push({
        // A spread is no property with no name, as tsserver has it. Its column tells it from another in the line.
        name: isSpread ? `${symbol.name}@${column + 1}` : symbol.name,
        kind: referenceKind(meaning, holder && wordOf(holder), kinds) ?? meaning,
        toolKind: word,
        otherKinds: own(own(ALSO_MEANS, language), word)?.filter((kind) => kinds.includes(kind)),
        owner: namedParent?.name ?? (symbol.containerName || undefined),
        line: start && start.line + 1,
        endLine: lastLine(symbol.range ?? symbol.location?.range),
      })
    }
    const childrensOwner = isDefinition ? symbol : (typedefOf(symbol, parent?.children ?? symbols) ?? namedParent)
    for (const child of symbol.children ?? []) visit(child, symbol, childrensOwner)
  }

  for (const symbol of symbols) visit(symbol, undefined, undefined)
  return listings
}

/** An outline may show `exports.f = function () {}` as the assignment, and inside that the function. */
function isValueOf({ name, kind, range }: LspSymbol, parent: LspSymbol | undefined): boolean {
  const [end, outerEnd] = [range?.end, parent?.range?.end]
  return name === parent?.name && kind === parent.kind && end?.line === outerEnd?.line && end?.character === outerEnd?.character
}

function wordOf({ kind }: LspSymbol): string {
  return KINDS[kind - 1] ?? `kind ${kind}`
}

/**
 * clangd has a symbol for a type without a name, a `null` around what a macro expands to, and a `file` around what follows
 * `#pragma mark`. rust-analyzer has a `namespace` for `// region:`.
 */
function definesNothing(symbol: LspSymbol, language: string): boolean {
  const word = wordOf(symbol)
  if (language === 'rust') return word === 'namespace'
  return C_FAMILY.includes(language) && (CLANGD_ANONYMOUS.test(symbol.name) || word === 'null' || word === 'file')
}

/** In `typedef struct { … } Options`, the members belong to `Options`. clangd lists it beside the struct, with the same end. */
function typedefOf(anonymous: LspSymbol, siblings: LspSymbol[]): LspSymbol | undefined {
  const end = lastLine(anonymous.range)
  if (end === undefined || !CLANGD_ANONYMOUS.test(anonymous.name)) return undefined
  return siblings.find((each) => wordOf(each) === 'class' && !CLANGD_ANONYMOUS.test(each.name) && lastLine(each.range) === end)
}

function meaningOf(word: string, containerWord: string | undefined, language: string): string {
  // rust-analyzer lists no type parameters, and calls an alias one.
  if (language === 'rust' && word === 'typeParameter') return 'type'
  // clangd calls an enumerator an enum.
  if (C_FAMILY.includes(language) && word === 'enum' && containerWord === 'enum') return 'enumMember'
  return word
}

// A range's end is exclusive, so one at the start of a line holds nothing of that line.
function lastLine(range: LspSymbol['range']): number | undefined {
  if (!range?.end) return undefined
  const { start, end } = range
  return end.character === 0 && end.line > start.line ? end.line : end.line + 1
}
