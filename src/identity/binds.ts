/** An innermost pair of brackets that does not hold the name. */
const GROUP = /[([{][^()[\]{}§]*[)\]}]/g
/** Neither reached into nor called. A word before `name(` may be its type, as in `Lock guard(mutex)`. */
const NO_MERE_USE = /^[^§]*$|§(?!\.[\w§]|->[\w§]|\()|[\w>*&§](?<!\breturn)\s+[*&]?§\(/

export function bindsUnlessUsed(name: string, line: string): boolean {
  return NO_MERE_USE.test(marked(name, line))
}

/** Each pattern is one way to bind a name. It sees the line with `§` for the name, and `_` for brackets that do not hold it. */
export function bindsBy(...patterns: RegExp[]): typeof bindsUnlessUsed {
  return (name, line) => {
    let text = marked(name, line)
    while (text.search(GROUP) !== -1) text = text.replace(GROUP, '_')
    return patterns.some((pattern) => pattern.test(text))
  }
}

function marked(name: string, line: string): string {
  return line.replace(/[\p{L}\p{N}_]+/gu, (word) => (word === name ? '§' : word))
}
