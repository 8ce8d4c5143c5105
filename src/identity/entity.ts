import type { Spelling } from '../model/conventions.js'
import type { ReferenceDefinition } from '../model/definition.js'
import { remembering } from '../model/order.js'
import { chainOf, keyOf } from './names.js'

/** What a reference says of a definition, as far as that tells it from others. */
export type Facts = Pick<
  ReferenceDefinition,
  'name' | 'aliases' | 'owner' | 'ownerAliases' | 'line' | 'headerLine' | 'otherLines' | 'endLine'
>

/** A definition that a tool may mean. */
export interface Entity<Definition extends Facts = Facts> {
  definition: Definition
  /** The key of its name, and then those of its other names. */
  keys: [string, ...string[]]
  /** Its whole chain of owners, outermost first, and then that chain with each other name of its owner. */
  owners: [string[], ...string[][]]
}

export function entityReader(spelling: Spelling): <Definition extends Facts>(definition: Definition) => Entity<Definition> {
  const ownersOf = remembering((owner: string | undefined): Entity['owners'] => [chainOf(owner, spelling)])
  const sigil = spelling.conventions?.sigil
  return (definition) => {
    const { name, aliases, owner, ownerAliases } = definition
    const keys: Entity['keys'] = [keyOf(name, spelling)]
    if (sigil?.test(name)) keys.push(keyOf(name.replace(sigil, ''), spelling))
    if (aliases) keys.push(...aliases.filter((alias) => alias !== name).map((alias) => keyOf(alias, spelling)))
    const owners = ownersOf(owner)
    const others = ownerAliases?.map((alias) => [...owners[0].slice(0, -1), ...chainOf(alias, spelling)])
    return { definition, keys, owners: others ? [owners[0], ...others] : owners }
  }
}

/** Each item under every one of its keys. */
export function indexBy<Item, Key>(items: readonly Item[], keysOf: (item: Item) => readonly Key[]): Map<Key, Item[]> {
  const index = new Map<Key, Item[]>()
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = index.get(key)
      if (!group) index.set(key, [item])
      else if (group.at(-1) !== item) group.push(item)
    }
  }
  return index
}
