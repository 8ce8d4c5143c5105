import type { Import } from '../../../graph/contract.js'
import type { Answers } from './analyzer.js'
import type { FileSyntax } from './syntax.js'
import type { Name, Place } from './tree.js'
import type { UseLeaf } from './uses.js'

/** A `use` imports the file of the last module that it names. `mod a;` declares a module, so its edge counts on neither side. */
export function importsOf({ uses, modules }: FileSyntax, answers: Answers): Import[] {
  const declared = (name: Name): Import => {
    const also = answers(name).map(({ file }) => file)
    return { name: name.text, line: name.line, to: also.length > 0 ? 'outside' : 'unresolved', also }
  }
  return [...uses.flatMap((leaf) => importOf(leaf, answers) ?? []), ...modules.map(declared)]
}

function importOf({ path, isGlob, isPublic }: UseLeaf, answers: Answers): Import | undefined {
  const [last, parent] = path.toReversed()
  if (!last) return undefined
  const meanings = answers(last)
  // `mod parse` and a function `parse` from it can come in together, and the function may be all that is meant.
  const isModule = isGlob || !parent || (meanings.length > 0 && meanings.every(isWholeFile))
  const [module] = isModule ? meanings : answers(parent)
  return {
    name: path.map(({ text }) => text).join('::'),
    line: last.line,
    to: module ? { file: module.file } : 'unresolved',
    names: [last.text],
    reexport: isPublic,
    also: meanings.map(({ file }) => file).filter((file) => file !== module?.file),
  }
}

function isWholeFile({ line, column }: Place): boolean {
  return line === 1 && column === 0
}
