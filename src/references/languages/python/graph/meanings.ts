import { basename } from 'node:path'
import type { Id } from '../../../graph/contract.js'
import type { Definitions, Position } from './pyright.js'
import { type Definition, type FileSites, idAt, type Name, variableId } from './sites.js'

export interface Defined extends Definition {
  id: Id
  file: string
}

/** One of the things that a name can stand for. */
export type Meaning =
  | { is: 'defined'; as: Defined }
  | { is: 'variable'; id: Id }
  | { is: 'module' | 'built-in' | 'library' }
  /** In a file that is not selected. */
  | { is: 'elsewhere' }

export type MeaningsOf = (file: string, name: Name) => Meaning[]

export function definedIn(files: readonly FileSites[]): Map<Id, Defined> {
  const all = files.flatMap(({ file, definitions }) => definitions.map((each) => ({ ...each, file, id: idAt(file, each.line) })))
  return new Map(all.map((each) => [each.id, each]))
}

/** A question inside the name, whose end may touch the next token. */
export function questionAt(file: string, { line, column }: Name): Position {
  return { file, line, column: column - 1 }
}

/** No meaning at all is a name that pyright cannot resolve. */
export function meaningsFinder(files: readonly FileSites[], defined: Map<Id, Defined>, definitions: Definitions): MeaningsOf {
  const selected = new Set(files.map(({ file }) => file))
  const meaningAt = ({ file, line, column }: Position): Meaning[] => {
    if (isStandardLibrary(file)) return [{ is: basename(file) === 'builtins.pyi' ? 'built-in' : 'library' }]
    // Any other stub may describe code of the corpus.
    if (!selected.has(file) && file.endsWith('.pyi')) return []
    if (line === 1 && column === 0) return [{ is: 'module' }]
    if (!selected.has(file)) return [{ is: 'elsewhere' }]
    const found = defined.get(idAt(file, line))
    return [found?.column === column ? { is: 'defined', as: found } : { is: 'variable', id: variableId(file, line, column) }]
  }
  return (file, name) => (name.name ? definitions(questionAt(file, name)).flatMap(meaningAt) : [])
}

export function isStandardLibrary(file: string): boolean {
  return /[\\/]typeshed-fallback[\\/]stdlib[\\/]/.test(file)
}

export function definedAmong(meanings: readonly Meaning[]): Defined[] {
  return meanings.flatMap((meaning) => (meaning.is === 'defined' ? [meaning.as] : []))
}
