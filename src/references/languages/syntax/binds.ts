import type { Conventions } from '../../../model/conventions.js'

const WORD = /[\p{L}\p{N}_]+/gu
/** An innermost pair of brackets that does not hold the name. */
const GROUP = /[([{][^()[\]{}§]*[)\]}]/g

/** Each pattern is one way to bind a name. It sees the line with `§` for the name, and `_` for brackets that do not hold it. */
export function bindsBy(...patterns: RegExp[]): NonNullable<Conventions['binds']> {
  return (name, line) => {
    const marked = withoutGroups(line.replace(WORD, (word) => (word === name ? '§' : word)))
    return patterns.some((pattern) => pattern.test(marked))
  }
}

function withoutGroups(text: string): string {
  const shorter = text.replace(GROUP, '_')
  return shorter === text ? text : withoutGroups(shorter)
}
