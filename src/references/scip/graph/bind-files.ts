import { groupBy } from '../../../model/order.js'
import type { Declaration, FileGraph } from '../../graph/contract.js'
import { DEFINITION, ROW, roleOf, symbolOf } from '../document.js'
import { type Declared, declare } from './declarations.js'
import type { InformedIndex, Meaning } from './meaning.js'
import type { Definition, IndexedFile } from './occurrences.js'
import { type Known, sitesOf } from './sites.js'

export function bindFiles(
  indexed: readonly IndexedFile[],
  index: InformedIndex,
  meaningOf: (symbol: number) => Meaning,
): FileGraph[] {
  const files = indexed.map((each) => declare(each, index))
  const known = learn(files, index, meaningOf)
  return files.map((declared) => {
    const above = ({ symbol }: Definition) => (index.about.get(symbol)?.implemented ?? []).map(meaningOf)
    const related = [...declared.declarations].map(([definition, declaration]): Declaration => {
      if (declaration.kind === 'type') return { ...declaration, ...basesOf(declared, definition, above(definition)) }
      const idsOf = (meaning: Meaning) => [meaning.id, ...known.declarationsOf(meaning, declared.file).map(({ id }) => id)]
      return { ...declaration, overrides: above(definition).flatMap(idsOf) }
    })
    return {
      file: declared.file,
      declarations: related,
      ...sitesOf(declared, known),
      imports: [],
      // No indexer marks its imports, though the format has a role for them.
      omits: known.knowsOverrides ? ['imports'] : ['imports', 'inherits'],
    }
  })
}

function learn(files: readonly Declared[], index: InformedIndex, meaningOf: (symbol: number) => Meaning): Known {
  const all = files.flatMap(({ file, declarations }) =>
    [...declarations].map(([{ meaning }, declaration]) => ({ file, meaning, declaration })),
  )
  const bySymbol = groupBy(
    all.filter(({ meaning }) => meaning.kind),
    ({ meaning }) => meaning.id,
  )
  const defined = new Set<string>()
  for (const { rows } of index.documents) {
    for (let at = ROW - 1; at < rows.length; at += ROW) {
      if (roleOf(rows[at] ?? 0) === DEFINITION) defined.add(meaningOf(symbolOf(rows[at] ?? 0)).id)
    }
  }
  const packages = new Set(all.flatMap(({ meaning }) => meaning.package ?? []))
  return {
    declarationsOf({ id }, file) {
      const anywhere = bySymbol.get(id) ?? []
      const here = anywhere.filter((each) => each.file === file)
      return (here.length > 0 ? here : anywhere).map(({ declaration }) => declaration)
    },
    isDangling: (meaning) => packages.has(meaning.package ?? '') && !defined.has(meaning.id),
    byName: groupBy(
      all.map(({ declaration }) => declaration).filter(({ kind }) => kind !== 'other'),
      ({ name }) => name,
    ),
    knowsOverrides: [...index.about.values()].some(({ implemented }) => implemented.length > 0),
  }
}

// Relationships take in every ancestor. A base is one that the type's header names, before its first member.
function basesOf(
  { text, definitions, references }: Declared,
  type: Definition,
  above: Meaning[],
): Pick<Declaration, 'bases' | 'satisfies'> {
  if (above.length === 0) return {}
  const next = definitions.find(({ start, meaning }) => start > type.start && meaning.kind)?.start
  const end = Math.min(next ?? text.length, type.extent?.end ?? text.length)
  const named = references.filter(({ start, meaning }) => start > type.start && start < end && above.includes(meaning))
  return {
    bases: named.map(({ start, end, line, meaning }) => ({ name: text.slice(start, end), line, to: meaning.id })),
    satisfies: above.map(({ id }) => id),
  }
}
