import { expect } from 'vitest'
import { ALSO } from '../../src/model/definition.js'

const DEFINITION = /^(?<assigned>assigned )?(?<kind>\S+) (?:(?<owner>.+) > )?(?<name>.+?)(?<local> \(local\))?$/

/**
 * The definitions that a fixture states in its own comments. Marks follow ` @@ ` and are parted by `; `.
 *
 *     @cached               # @@ header area
 *     def area(self,        # @@ method Shape > area
 *              unit):
 *         return 0          # @@ end area
 *     side = 1              # @@ field Shape > side
 *     f = lambda: 0         # @@ assigned function f
 *
 * A definition is stated on the line of its name, as in an outline. With no `header` it starts on that line, and with no
 * `end` it ends there. `header` belongs to the next definition of that name, and `end` to the last one before it.
 */
export function markedExtents(text, reference) {
  const definitions = []
  const headers = new Map()
  for (const [index, source] of text.split('\n').entries()) {
    const line = index + 1
    const marks = / @@ (.*?)\s*(?:\*\/\}?|-->|#>)?$/.exec(source)?.[1].split('; ') ?? []
    for (const mark of marks) {
      const { assigned, kind, owner, name, local } = DEFINITION.exec(mark).groups
      if (kind === 'header') headers.set(name, line)
      else if (kind === 'end') definitions.findLast((each) => each.name === name).endLine = line
      else {
        const also = assigned ? 'assigned' : ALSO.find((each) => each === kind && !reference.kinds.includes(kind))
        definitions.push({ name, kind, owner, local, also, line, headerLine: headers.get(name), endLine: line })
        headers.delete(name)
      }
    }
  }
  expect([...headers.keys()], 'headers of no definition').toEqual([])
  return definitions
}

/** One line for each definition: "method Shape > area: header 1, name 2, end 4". */
export function extents(definitions) {
  const lines = definitions.map(({ name, kind, owner, local, also, line, headerLine, endLine }) => {
    const what = `${kind} ${owner ? `${owner} > ` : ''}${name}${local ? ' (local)' : ''}${also ? ` (also ${also})` : ''}`
    return `${what}: ${headerLine ? `header ${headerLine}, ` : ''}name ${line}, end ${endLine}`
  })
  return lines.sort()
}
