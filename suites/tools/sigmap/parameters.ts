/** What follows a signature: its result, its lines and its comment. */
const HINTS = /(?: → | {2}:\d+-\d+| {2}# ).*/s

/** The text of the parameter list in a line that shows the function `name`. SigMap leaves off Ruby's empty one. */
export function parametersIn(line: string, name: string): string {
  const opening = line.indexOf(`${name}(`)
  return opening < 0 ? '' : line.slice(opening + name.length).replace(HINTS, '')
}
