import type { CallSite } from './contract.js'

// For an engine that says what each name means and not how it is used. The tokens beside the name tell that.

/** No name is further than this from the token before it, nor are its type arguments longer. */
const REACH = 300

// Type arguments come as `f<T>(`, `f::<T>(` or `f[T](`. The bracket is on the name's own line, as a new line may start with one.
const ARGUMENTS = /^[ \t]*(?:!|\?\.)?(?:(?:::)?<(?:[^;=]|=>)*?>|\[[^\]\n]*\])?\(/
// A match starts with a word, never inside one, which spares most attempts.
const ACCESS = /(?<![\p{ID_Continue}$])([\p{ID_Continue}$]*)(\(\))?\s*(\??\.\.?|\??->|::)\s*$/u

/** Whether the name that ends at `end` is followed by arguments. */
export function hasArguments(text: string, end: number): boolean {
  return ARGUMENTS.test(text.slice(end, end + REACH))
}

export function textBefore(text: string, start: number): string {
  return text.slice(Math.max(0, start - REACH), start)
}

/** The shape of a call whose name starts at `start`. `isStatic` says whether the word that ends at an offset is a type or a module. */
export function shapeAt(text: string, start: number, isStatic: (end: number) => boolean): CallSite['shape'] {
  const before = textBefore(text, start)
  if (!/[.>:]$/.test(before.trimEnd()) || before.endsWith('...')) return 'plain'
  const [whole, word = '', called, operator] = ACCESS.exec(before) ?? []
  if (whole === undefined) return 'plain'
  // PHP has `parent::f()`, and in Rust `super::f()` names a module.
  if (word === (operator === '::' ? 'parent' : 'super')) return 'super'
  if (called) return 'receiver'
  if (['this', '$this', 'self'].includes(word) && operator !== '::') return 'this'
  return operator === '::' || isStatic(start - whole.length + word.length) ? 'qualified' : 'receiver'
}

export interface Span {
  start: number
  /** Exclusive. */
  end: number
}

/** Finds the outermost of these spans that holds a position. */
export function outermostFinder<Each extends Span>(spans: readonly Each[]): (position: number) => Each | undefined {
  const outermost: Each[] = []
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(span)
  }
  return (position) => {
    let [low, high] = [0, outermost.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((outermost[middle]?.end ?? 0) <= position) low = middle + 1
      else high = middle
    }
    const found = outermost[low]
    return found && found.start <= position ? found : undefined
  }
}
