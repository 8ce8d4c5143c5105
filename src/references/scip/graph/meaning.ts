import type { Declaration } from '../../graph/contract.js'
import type { SymbolInformation } from '../document.js'
import type { ScipIndex } from '../read.js'
import { type Descriptor, descriptorsOf, packageOf } from '../symbol.js'

/** An index, with what it says about its symbols. */
export interface InformedIndex extends ScipIndex {
  about: Map<number, SymbolInformation>
}

/** What a symbol stands for, by its own text. */
export interface Meaning {
  /** The symbol's text. */
  id: string
  name: string
  /** Unset for a local, a parameter and the like. */
  kind: Declaration['kind'] | undefined
  isModule: boolean
  owner: string | undefined
  /** For a member: the text of its type's symbol. */
  holder: string | undefined
  package: string | undefined
}

const CONSTRUCTOR = /^(<constructor>|<init>|\.ctor|__init__|__construct|initialize)$/
const KINDS: Partial<Record<Descriptor['suffix'], Declaration['kind']>> = {
  type: 'type',
  method: 'function',
  term: 'other',
  macro: 'other',
  namespace: 'other',
}

export function meaningOf(id: string): Meaning {
  const descriptors = descriptorsOf(id)
  const last = descriptors.at(-1)
  const owners = ownersIn(descriptors.slice(0, -1))
  const isMember = descriptors.at(-2)?.suffix === 'type'
  const kind = last?.suffix === 'method' && isMember && CONSTRUCTOR.test(last.name) ? 'constructor' : last && KINDS[last.suffix]
  // On the JVM and in .NET a constructor is written with its type's name. scip-typescript marks accessors and keeps quotes.
  const name = /^(<init>|\.ctor)$/.test(last?.name ?? '') ? owners.at(-1) : last?.name
  return {
    id,
    name: name?.replace(/^<(constructor)>$|^<[gs]et>/, '$1').replace(/^(['"])(.+)\1$/, '$2') ?? '',
    kind,
    isModule: last?.suffix === 'namespace',
    owner: owners.join('.') || undefined,
    holder: isMember ? id.slice(0, id.lastIndexOf('#', id.length - (last?.name.length ?? 0) - 1) + 1) : undefined,
    package: packageOf(id),
  }
}

// Namespaces are left out, since most are folders and files.
function ownersIn(parents: Descriptor[]): string[] {
  return parents.flatMap(({ name, suffix }, at) => {
    // rust-analyzer writes `impl#[Chain<T>][Buf]` for `impl Buf for Chain<T>`, and scip-ruby `<Class:A>` for A's own methods.
    const written = name === 'impl' && parents[at + 1]?.suffix === 'type parameter' ? (parents[at + 1]?.name ?? name) : name
    const bare = written.replace(/^<Class:(.+)>$/, '$1').replace(/^&('\w+ )?(mut )?|<.*>$/g, '')
    return ['type', 'method', 'term'].includes(suffix) && bare ? bare : []
  })
}
