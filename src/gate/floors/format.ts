import { findNodeAtOffset, getNodePath, type Node, parseTree, visit } from 'jsonc-parser'
import type { Entry, FloorSet, Floors } from '../../model/floors.js'
import { sortedBy, sortedRecord } from '../../model/order.js'
import { clean } from '../../system/files/text.js'
import { parseFloors } from './parse.js'

type Path = (string | number)[]

/** Sorted, stable, and one line for each floor. Comments in the `previous` text stay above what they stood by. */
export function formatFloors(floors: Floors, previous?: string): string {
  const { $schema, format, profiles, ledger, retired, sets } = floors
  const ordered = {
    $schema,
    format,
    profiles,
    ledger,
    retired: retired && sortedRecord(Object.entries(retired)),
    sets: sortedBy(sets, identityOf).map(orderedSet),
  }
  const comments = previous ? commentsIn(clean(previous)) : []
  const write = (value: unknown, path: Path, indent: string, label: string): string => {
    const isArray = Array.isArray(value)
    const members = isInline(value, path) ? [] : Object.entries(value as object).filter(([, member]) => member !== undefined)
    const lines = members.map(([key, member]) => {
      const step = path.length === 1 && isArray ? identityOf(member) : key
      return write(member, [...path, step], `${indent}  `, isArray ? '' : `${JSON.stringify(key)}: `)
    })
    // After its members, so that it takes only the comments that none of them did.
    const own = comments.filter((comment) => !comment.placed && path.every((step, index) => comment.path[index] === step))
    for (const comment of own) comment.placed = true
    const body =
      lines.length === 0 ? inline(value) : `${isArray ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isArray ? ']' : '}'}`
    return [...own.map(({ text }) => text), label + body].map((line) => indent + line).join('\n')
  }
  return `${write(ordered, [], '', '')}\n`
}

function identityOf({ reference, profile, versions }: FloorSet): string {
  return JSON.stringify([reference, profile ?? '', versions])
}

function orderedSet({
  reference,
  versions,
  recordedOn,
  profile,
  corpus,
  rules,
  scoring,
  answers,
  skipped,
  rejected,
  populations,
}: FloorSet): FloorSet {
  const sorted = <Value>(record: Record<string, Value> | undefined) => record && sortedRecord(Object.entries(record))
  const orderedEntry = ({ floor, ceiling, count, of, sources, was, reason, loweredFrom, forms }: Entry) => ({
    floor,
    ceiling,
    count,
    of,
    sources,
    was,
    reason,
    loweredFrom,
    forms,
  })
  const entries = (byMetric: Record<string, Entry>) =>
    sortedRecord(Object.entries(byMetric).map(([id, entry]) => [id, orderedEntry(entry)]))
  return {
    ...{
      reference,
      versions,
      recordedOn,
      profile,
      corpus: sorted(corpus),
      rules: sorted(rules),
      scoring: sorted(scoring),
      answers: answers && sortedRecord(Object.entries(answers).map(([name, bySource]) => [name, sorted(bySource) ?? {}])),
      skipped: sorted(skipped),
      rejected: sorted(rejected),
    },
    populations: sortedRecord(Object.entries(populations).map(([name, byMetric]) => [name, entries(byMetric)])),
  }
}

function isInline(value: unknown, [top, , key, population, metric]: Path): boolean {
  return (
    typeof value !== 'object' ||
    top === 'profiles' ||
    key === 'rules' ||
    key === 'scoring' ||
    key === 'skipped' ||
    (key === 'answers' && population !== undefined) ||
    (key === 'populations' && metric !== undefined)
  )
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const members = Object.entries(value).flatMap(([key, member]) =>
    member === undefined ? [] : `${JSON.stringify(key)}: ${inline(member)}`,
  )
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`
}

function commentsIn(text: string): { path: Path; text: string; placed?: boolean }[] {
  const tree = parseTree(text, [], { allowTrailingComma: true })
  const { sets } = parseFloors(text, 'floors').floors
  const comments: { path: Path; text: string }[] = []
  visit(text, {
    onComment(offset, length) {
      const node = tree && subjectOf(tree, text, offset)
      const path = node ? getNodePath(node.type === 'property' ? (node.children?.[1] ?? node) : node) : []
      const set = path[0] === 'sets' ? sets[Number(path[1])] : undefined
      comments.push({ path: set ? path.with(1, identityOf(set)) : path, text: text.slice(offset, offset + length) })
    },
  })
  return comments
}

// The member that ends on the comment's line, or else the one after it.
function subjectOf(tree: Node, text: string, offset: number): Node | undefined {
  const around = findNodeAtOffset(tree, offset)
  if (around?.type === 'property') return around
  const before = around?.children?.findLast((child) => child.offset < offset)
  if (before && !text.slice(before.offset + before.length, offset).includes('\n')) return before
  return around?.children?.find((child) => child.offset > offset) ?? around
}
