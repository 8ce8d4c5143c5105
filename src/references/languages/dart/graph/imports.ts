import type { Import } from '../../../graph/contract.js'
import type { Region } from './analysis.js'
import type { Code } from './code.js'

/** `import` and `export` are imports. A `part`, and the other files of a conditional import, count on neither side. */
export function importsOf(code: Code, directives: readonly Region[], packages: ReadonlySet<string>): Import[] {
  return directives.flatMap(({ offset, length }) => {
    const inside = <Each extends Region>(regions: Each[]) =>
      regions.filter((each) => each.offset >= offset && each.offset < offset + length)
    const keyword = /\b(import|export|part)\b/.exec(code.bare.slice(offset, offset + length))?.[1]
    const shown = /\bshow\b/.test(code.bare.slice(offset, offset + length)) ? inside(code.names) : []
    const definedIn = shown.flatMap(({ target }) => (target && target.file !== code.file ? target.file : []))
    const strings = keyword ? inside(code.regions).filter(({ type }) => type === 'LITERAL_STRING') : []
    return strings.map((string, at): Import => {
      const name = code.text.slice(string.offset, string.offset + string.length).replace(/^r?['"]+|['"]+$/g, '')
      const written = { name, line: code.lineOf(string.offset), reexport: keyword !== 'import' }
      const file = code.targets.get(string.offset)?.file
      if (!file) return { ...written, to: isOfAnotherPackage(name, packages) ? 'outside' : 'unresolved' }
      if (keyword === 'part' || at > 0) return { ...written, to: 'outside', also: [file] }
      return { ...written, to: { file }, also: definedIn.filter((each) => each !== file) }
    })
  })
}

// Where the source has no pubspec, any package may be its own.
function isOfAnotherPackage(uri: string, packages: ReadonlySet<string>): boolean {
  const name = /^package:(\w+)/.exec(uri)?.[1]
  return uri.startsWith('dart:') || (name !== undefined && packages.size > 0 && !packages.has(name))
}
