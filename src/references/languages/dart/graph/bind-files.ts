import { groupBy } from '../../../../model/order.js'
import type { Declaration, FileGraph, Id } from '../../../graph/contract.js'
import { outermostFinder } from '../../../graph/written.js'
import type { Analysis } from './analysis.js'
import { type Code, codeOf, idOf } from './code.js'
import { type Declared, declarationsOf } from './declarations.js'
import { importsOf } from './imports.js'
import { sitesOf } from './sites.js'

export function bindFiles(analysed: readonly Analysis[], packages: ReadonlySet<string>): FileGraph[] {
  const files = analysed.map(codeOf).map((code) => ({ code, declared: declarationsOf(code) }))
  joinMixedIn(files.flatMap(({ declared }) => declared))
  return files.map(({ code, declared }) => {
    const functionAt = outermostFinder(
      declared.filter(({ declaration: { kind } }) => kind === 'function' || kind === 'constructor'),
    )
    const callerAt = (offset: number) => functionAt(offset)?.declaration.id
    const directives = code.regions.filter(({ type }) => type === 'DIRECTIVE')
    const declarations = declared.map(({ declaration }) => declaration)
    return {
      file: code.file,
      declarations: [...declarations, ...functionsInClosures(code, declarations, callerAt)],
      ...sitesOf(code, Math.max(0, ...directives.map(({ offset, length }) => offset + length)), callerAt),
      imports: importsOf(code, directives, packages),
    }
  })
}

// The outline leaves these out, so nothing says where they end. Those outside any function are held by an initializer.
function functionsInClosures(code: Code, outlined: Declaration[], callerAt: (offset: number) => Id | undefined): Declaration[] {
  const known = new Set(outlined.map(({ id }) => id))
  return code.names.flatMap(({ type, text, offset }) => {
    const [id, line, within] = [idOf({ file: code.file, offset }), code.lineOf(offset), callerAt(offset)]
    if (type !== 'LOCAL_FUNCTION_DECLARATION' || known.has(id)) return []
    return { id, kind: within ? 'function' : 'other', name: text, line, endLine: line, within }
  })
}

// In `class C with M implements I {}`, a method of M implements that of I, though neither knows the other.
function joinMixedIn(declared: Declared[]): void {
  const types = new Map(declared.map(({ declaration }) => [declaration.id, declaration]))
  const methods = groupBy(
    declared.filter(({ declaration }) => declaration.kind === 'function'),
    ({ holder }) => holder,
  )
  for (const { id, bases = [] } of types.values()) {
    if (bases.length < 2) continue
    const above = new Set(bases.map(({ to }) => to))
    for (const each of above) for (const { to } of types.get(each)?.bases ?? []) above.add(to)
    const own = new Set(methods.get(id)?.map(({ declaration }) => declaration.name))
    const inherited = [...above].flatMap((type) => methods.get(type) ?? []).map(({ declaration }) => declaration)
    for (const [name, namesakes] of groupBy(inherited, ({ name }) => name)) {
      const required = own.has(name) ? [] : namesakes.filter(({ abstract }) => abstract).map(({ id }) => id)
      for (const method of namesakes) if (!method.abstract) method.overrides = [...(method.overrides ?? []), ...required]
    }
  }
}
