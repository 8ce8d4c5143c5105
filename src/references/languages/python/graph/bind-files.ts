import type { Declaration, FileGraph, Use } from '../../../graph/contract.js'
import { bindCall, isInstance, isProperty, type Knowledge } from './calls.js'
import { type Classes, relateClasses } from './classes.js'
import { bindImports } from './imports.js'
import { type Defined, definedAmong, definedIn, meaningsFinder, questionAt } from './meanings.js'
import type { Definitions, Position } from './pyright.js'
import { type FileSites, idAt, variableId } from './sites.js'

const CONSTRUCTORS = new Set(['__init__', '__new__'])

/** The names that `bindFiles` needs to have resolved. */
export function questionsAbout(files: readonly FileSites[]): Position[] {
  const wanted = callableNames(files)
  return files.flatMap(({ file, definitions, calls, mentions }) => {
    const names = [
      ...definitions.flatMap(({ bases }) => bases),
      ...calls.flatMap((call) => (call.receiver && !isInstance(call.receiver) ? [call, call.receiver] : [call])),
      ...mentions.filter(({ name }) => wanted.has(name)),
    ]
    return names.filter(({ name }) => name).map((name) => questionAt(file, name))
  })
}

export function bindFiles(files: readonly FileSites[], definitions: Definitions): FileGraph[] {
  const defined = definedIn(files)
  const meaningsOf = meaningsFinder(files, defined, definitions)
  const classes = relateClasses(defined, meaningsOf)
  const known: Knowledge = { meaningsOf, classes, assigned: new Set(files.flatMap(({ assigned }) => assigned)) }
  const wanted = callableNames(files)
  return files.map((sites) => {
    const { file } = sites
    const idOf = (line: number | null) => (line === null ? undefined : idAt(file, line))
    const exported = new Map(sites.imports.map(({ name, alias }) => [alias, name]))
    // An import that cannot be resolved may have renamed the function.
    const originalName = (name: string) => exported.get(name) ?? name
    const uses = sites.mentions
      .filter(({ name }) => wanted.has(name))
      .flatMap((mention): Use[] => {
        const caller = idOf(mention.caller)
        const meanings = meaningsOf(file, mention)
        if (meanings.length === 0) return [{ caller, to: 'unresolved', name: originalName(mention.name) }]
        const isMention = (each: Defined) => mention.isRead && meanings.length === 1 && !each.isClass && !isProperty(each)
        return definedAmong(meanings).map((each) => ({ caller, to: each.id, line: isMention(each) ? mention.line : undefined }))
      })
    const own = sites.definitions.flatMap(({ line }) => defined.get(idAt(file, line)) ?? [])
    // A decorator is handed the function, and may keep it.
    const decorated = own.filter(({ decorators, holder }) => decorators.length > 0 && holder === null)
    return {
      file,
      declarations: [...own.map((each) => declarationOf(each, classes)), ...variablesOf(sites)],
      calls: sites.calls.map((call) => {
        const site = bindCall(file, call, known)
        const isRenamed = site.to === 'unresolved' && site.shape === 'plain'
        return { ...site, caller: idOf(call.caller), ...(isRenamed && { name: originalName(call.name) }) }
      }),
      uses: [...uses, ...decorated.map(({ id, caller }) => ({ caller: idOf(caller), to: id }))],
      imports: bindImports(sites, definitions),
    }
  })
}

function callableNames(files: readonly FileSites[]): Set<string | null> {
  return new Set(
    files.flatMap(({ definitions, imports }) => [...definitions.map(({ name }) => name), ...imports.map(({ alias }) => alias)]),
  )
}

function variablesOf({ file, variables }: FileSites): Declaration[] {
  return variables.map(({ name, owner, line, column, endLine }) => {
    return { id: variableId(file, line, column - name.length), kind: 'other', name, owner, line, endLine }
  })
}

function declarationOf(defined: Defined, classes: Classes): Declaration {
  const { id, file, name, owner, line, headerLine, endLine, caller, holder } = defined
  const place = { id, name, owner, line, headerLine, endLine, within: caller === null ? undefined : idAt(file, caller) }
  if (defined.isClass) return { ...place, kind: 'type', bases: classes.basesOf(defined) }
  if (holder === null) return { ...place, kind: 'function' }
  return {
    ...place,
    kind: CONSTRUCTORS.has(name) ? 'constructor' : 'function',
    of: CONSTRUCTORS.has(name) ? idAt(file, holder) : undefined,
    abstract: classes.isAbstract(defined),
    implicit: /^__.+__$/.test(name),
    overrides: classes.inherited(idAt(file, holder), name),
  }
}
