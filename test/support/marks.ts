import { expect } from 'vitest'
import { ALSO } from '../../src/model/definition.js'

const DEFINITION = /^(?:(?<sort>assigned|macro-made) )?(?<kind>\S+) (?:(?<owner>.+) > )?(?<name>.+?)(?<local> \(local\))?$/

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
    for (const mark of marksOn(source)) {
      const { sort, kind, owner, name, local } = DEFINITION.exec(mark).groups
      if (kind === 'header') headers.set(name, line)
      else if (kind === 'end') definitions.findLast((each) => each.name === name).endLine = line
      else {
        const also = sort ?? ALSO.find((each) => each === kind && !reference.kinds.includes(kind))
        definitions.push({ name, kind, owner, local, also, line, headerLine: headers.get(name), endLine: line })
        headers.delete(name)
      }
    }
  }
  expect([...headers.keys()], 'headers of no definition').toEqual([])
  return definitions
}

function marksOn(line) {
  return / @@ (.*?)\s*(?:\*\/\}?|-->|#>)?$/.exec(line)?.[1].split('; ') ?? []
}

/** The signatures that a fixture states, each on the line of its name, as `signatures` words them. */
export function markedSignatures(text) {
  return text
    .split('\n')
    .flatMap((source, index) => marksOn(source).map((mark) => `${index + 1} ${mark}`))
    .sort()
}

/** "3 fill(^self, from start, {a b}, ?) public": a receiver, a label, a pattern, and a parameter with no name. */
export function signatures(definitions) {
  const worded = (parameter) => {
    if (typeof parameter === 'string') return parameter
    const { name = '?', label, binds, receiver } = parameter
    return binds ? `{${binds.join(' ')}}` : `${receiver ? '^' : ''}${label ? `${label} ` : ''}${name}`
  }
  return definitions
    .filter(({ parameters, visibility }) => parameters || visibility)
    .map(({ line, name, parameters, visibility }) =>
      [line, name + (parameters ? `(${parameters.map(worded).join(', ')})` : ''), visibility].filter(Boolean).join(' '),
    )
    .sort()
}

/** One line for each definition: "method Shape > area: header 1, name 2, end 4". */
export function extents(definitions) {
  const lines = definitions.map(({ name, kind, owner, local, also, line, headerLine, endLine }) => {
    const what = `${kind} ${owner ? `${owner} > ` : ''}${name}${local ? ' (local)' : ''}${also ? ` (also ${also})` : ''}`
    return `${what}: ${headerLine ? `header ${headerLine}, ` : ''}name ${line}, end ${endLine}`
  })
  return lines.sort()
}
