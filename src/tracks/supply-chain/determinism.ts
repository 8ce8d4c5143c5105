import { compareText, sortedBy } from '../../model/order.js'
import { sha256 } from '../../system/files/hash.js'
import type { Sbom } from './sbom.js'

export interface Determinism {
  level: 'identical' | 'equivalent' | 'different'
  /** Where the two exports differ. */
  paths: string[]
  /** Where they still differ with time stamps, identifiers and order set aside. */
  contentPaths: string[]
}

/** What both formats ask to be new in each document. */
const STAMPS =
  /^(serialNumber|metadata\.timestamp|documentNamespace|creationInfo\.created)$|(^|\.)annotations\[\*\]\.(timestamp|annotationDate)$/
const ID_KEYS = ['bom-ref', 'SPDXID']
const LINK_KEYS = new Set([
  ...ID_KEYS,
  ...['ref', 'dependsOn', 'provides', 'subjects', 'assemblies', 'dependencies'],
  ...['spdxElementId', 'relatedSpdxElement', 'documentDescribes', 'hasFiles'],
])

/** Compares two exports of one input. */
export function compareExports(first: Sbom, second: Sbom): Determinism {
  if (first.text === second.text) return { level: 'identical', paths: [], contentPaths: [] }
  const found = differingPaths(first.document, second.document)
  const paths = found.length > 0 ? found : ['(white space or the order of keys)']
  const [a, b] = [canonical(first.document), canonical(second.document)]
  if (JSON.stringify(a) === JSON.stringify(b)) return { level: 'equivalent', paths, contentPaths: [] }
  // A link is named by what it points at, so a changed component would also show at every link to it.
  const unlinked = differingPaths(
    ...([first, second].map(({ document }) => normalise(document, '', () => '')) as [unknown, unknown]),
  )
  return { level: 'different', paths, contentPaths: unlinked.length > 0 ? unlinked : differingPaths(a, b) }
}

/** No stamps, everything sorted, and each identifier replaced by a hash of what it names, so that links still count. */
function canonical(document: unknown): unknown {
  const labels = new Map<string, string>()
  visit(document, '', (value, path) => {
    if (!isObject(value)) return
    const id = ID_KEYS.map((key) => value[key]).find((each) => typeof each === 'string')
    if (id !== undefined) labels.set(id, path && sha256(JSON.stringify(normalise(value, path, () => ''))))
  })
  return normalise(document, '', (id) => labels.get(id) ?? id)
}

function normalise(value: unknown, path: string, label: (id: string) => string): unknown {
  if (Array.isArray(value)) {
    return sortedBy(
      value.map((item) => normalise(item, `${path}[*]`, label)),
      (item) => JSON.stringify(item),
    )
  }
  if (isObject(value)) {
    const keys = Object.keys(value).filter((key) => !STAMPS.test(join(path, key)))
    return Object.fromEntries(keys.sort(compareText).map((key) => [key, normalise(value[key], join(path, key), label)]))
  }
  return typeof value === 'string' && LINK_KEYS.has(path.replace(/^.*\.|\[\*\]/g, '')) ? label(value) : value
}

/** Paths hold `[*]` for an index, so that they are the same in each run of a tool that shuffles its components. */
function differingPaths(a: unknown, b: unknown): string[] {
  const [left, right] = [leaves(a), leaves(b)]
  const paths = new Set<string>()
  for (const path of new Set([...left.keys(), ...right.keys()])) {
    const [one, other] = [left.get(path) ?? [], right.get(path) ?? []]
    if (one.toSorted().join() !== other.toSorted().join()) paths.add(path)
    else if (one.join() !== other.join()) paths.add(`${path.slice(0, path.indexOf('[*]') + 3)} (order)`)
  }
  // The same values in the same order can still be grouped differently.
  if (paths.size === 0 && isObject(a) && isObject(b)) {
    const grouped = (value: unknown) => JSON.stringify(normalise(value, '', (id) => id))
    for (const key of Object.keys(a)) if (grouped(a[key]) !== grouped(b[key])) paths.add(key)
  }
  return [...paths].sort(compareText)
}

function leaves(document: unknown): Map<string, string[]> {
  const values = new Map<string, string[]>()
  visit(document, '', (value, path) => {
    if (typeof value === 'object' && value !== null && Object.keys(value).length > 0) return
    const list = values.get(path) ?? []
    list.push(JSON.stringify(value))
    values.set(path, list)
  })
  return values
}

function visit(value: unknown, path: string, see: (value: unknown, path: string) => void): void {
  see(value, path)
  if (Array.isArray(value)) for (const item of value) visit(item, `${path}[*]`, see)
  else if (isObject(value)) for (const [key, item] of Object.entries(value)) visit(item, join(path, key), see)
}

function join(path: string, key: string): string {
  return path ? `${path}.${key}` : key
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
