import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import validRange from 'semver/ranges/valid.js'
import { RecallError } from '../../model/errors.js'
import { FLOORS_FORMAT, type Floors, floorsSchema } from '../../model/floors.js'
import { firstProblem } from '../../model/validate.js'
import { clean } from '../../system/files/text.js'
import { recordCommand } from '../../system/packages/workspace.js'
import { migrated } from './migrate.js'
import { refuseConflict, refuseNewerFormat } from './refusals.js'

export interface ParsedFloors {
  floors: Floors
  /** `file:line:column` of a value, or of the nearest one around it. */
  placeOf(path: readonly PropertyKey[]): string
}

/** Reads floors as people type them: with a BOM, comments, trailing commas, "86%", or a bare 2.10. */
export function parseFloors(saved: string, file: string): ParsedFloors {
  const text = clean(saved)
  refuseConflict(text, file)
  const placeAt = (offset: number) => {
    const lines = text.slice(0, offset).split('\n')
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`
  }
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  if (!text.trim())
    throw new RecallError(`${file} is empty. Restore it from version control, or delete it and run \`${recordCommand()}\`.`)
  if (!tree || errors[0])
    throw new RecallError(`${placeAt(errors[0]?.offset ?? 0)}: ${syntaxProblem(errors[0], text)}. Mend the JSON there.`)
  const twice = repeatedKey(tree)
  if (twice)
    throw new RecallError(
      `${placeAt(twice.offset)}: ${JSON.stringify(twice.value)} stands twice in one object. Keep the stricter one.`,
    )
  const placeOf = (path: readonly PropertyKey[]): string => {
    const node = findNodeAtLocation(
      tree,
      path.filter((step) => typeof step !== 'symbol'),
    )
    return node ? placeAt(node.offset) : placeOf(path.slice(0, -1))
  }
  keepVersionsAsWritten(tree, text)
  const value: unknown = getNodeValue(tree)
  refuseNewerFormat(findNodeAtLocation(tree, ['format'])?.value, FLOORS_FORMAT, file)
  // Compiling a schema costs more than it saves on one small value.
  const result = floorsSchema.safeParse(value, { jitless: true })
  if (!result.success) {
    const { path, message } = firstProblem(result.error, value)
    throw new RecallError(`${placeOf(path)}: ${message}.`)
  }
  const seen = new Set<string>()
  result.data.sets.forEach(({ reference, versions, profile }, index) => {
    const range = validRange(versions)
    const place = placeOf(['sets', index, 'versions'])
    if (!range || !versions.trim())
      throw new RecallError(`${place}: ${JSON.stringify(versions)} is not a semver range. Write a prefix such as "3" or "2.6".`)
    const key = JSON.stringify([reference, range, profile])
    if (seen.has(key)) throw new RecallError(`${place}: this is a second set for ${reference} ${versions}. Merge the two.`)
    seen.add(key)
  })
  return { floors: migrated(result.data), placeOf }
}

function syntaxProblem(error: ParseError | undefined, text: string): string {
  if (!error) return 'no value'
  const problem = printParseErrorCode(error.error)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
  const found = text.slice(error.offset, error.offset + Math.min(error.length, 30))
  return `${problem} ${found ? `at ${JSON.stringify(found)}` : 'at the end of the file'}`
}

function repeatedKey(node: Node): Node | undefined {
  const children = node.children ?? []
  const keys = node.type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : []
  return (
    keys.find((key, index) => keys.findIndex(({ value }) => value === key.value) < index) ??
    children.map(repeatedKey).find(Boolean)
  )
}

// As a number, 2.10 would be read as 2.1.
function keepVersionsAsWritten(tree: Node, text: string): void {
  for (const set of findNodeAtLocation(tree, ['sets'])?.children ?? []) {
    for (const key of ['versions', 'recordedOn']) {
      const node = findNodeAtLocation(set, [key])
      if (node?.type === 'number')
        Object.assign(node, { type: 'string', value: text.slice(node.offset, node.offset + node.length) })
    }
  }
}
