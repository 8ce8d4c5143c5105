import { basename, dirname, join } from 'node:path'
import type { Import } from '../../../graph/contract.js'
import { isStandardLibrary } from './meanings.js'
import type { Definitions, Position } from './pyright.js'
import type { FileSites, ImportedName } from './sites.js'

interface ProbeLine {
  imported: ImportedName
  text: string
  /** At each part of the module's name. */
  parts: Position[]
  name: Position | undefined
}

/**
 * A file beside the real one that repeats its imports, one on each line. `ast` gives no position for the parts of a module's
 * name, and pyright resolves nothing in a branch that it holds to be dead.
 */
export function importProbe(sites: FileSites): { file: string; text: string; questions: Position[] } {
  const lines = probeLines(sites)
  return {
    file: probeFile(sites.file),
    text: lines.map(({ text }) => text).join('\n'),
    questions: lines.flatMap(({ parts, name }) => (name ? [...parts, name] : parts)),
  }
}

export function bindImports(sites: FileSites, definitions: Definitions): Import[] {
  const isPackage = basename(sites.file) === '__init__.py'
  return probeLines(sites).flatMap(({ imported, parts, name: namePosition }) => {
    const { module, name, line } = imported
    const modules = parts.map((part) => definitions(part)[0]?.file)
    const from = parts.length > 0 ? modules.at(-1) : packageAbove(sites.file, module.length)
    const defining = namePosition ? definitions(namePosition) : []
    const submodule = defining.find((each) => isSubmodule(each, name, from))?.file
    const written = submodule && name ? `${module.replace(/(?<=[^.])$/, '.')}${name}` : module
    const also = defining.map(({ file }) => file)
    const target: Import = { name: written, line, to: targetAt(submodule ?? from), reexport: isPackage || name === '*', also }
    // Python runs the `__init__.py` of each package on the way, and some tools say so.
    const passed = [...modules, from].filter((file) => file !== undefined)
    return [
      { ...target, names: name ? [name] : [] },
      { name: module, line, to: 'outside', also: passed },
    ]
  })
}

function probeFile(file: string): string {
  return join(dirname(file), `__imports_of_${basename(file).replaceAll('.', '_')}.py`)
}

function probeLines({ file, imports }: FileSites): ProbeLine[] {
  return imports.map((imported, index) => {
    const { module, name } = imported
    const at = (column: number) => ({ file: probeFile(file), line: index + 1, column })
    const start = name ? `from ${module} import ` : 'import '
    const offset = name ? 'from '.length : start.length
    // A star would bring in names that hide those of the other lines.
    const text = `${start}${name === '*' ? '__name__' : (name ?? module)}${name ? ` as _${index}` : ''}`
    const parts = [...module.matchAll(/[^.]+/g)].map((part) => at(offset + part.index + part[0].length - 1))
    return { imported, text, parts, name: name && name !== '*' ? at(start.length + name.length - 1) : undefined }
  })
}

// `from .. import name`
function packageAbove(file: string, dots: number): string {
  return join(file, ...Array<string>(dots).fill('..'), '__init__.py')
}

// A package with no `__init__.py` has no file of its own.
function isSubmodule({ file, line, column }: Position, name: string | undefined, from: string | undefined): boolean {
  const path = file.replace(/([\\/]__init__)?\.pyi?$/, '')
  return (
    line === 1 &&
    column === 0 &&
    basename(path) === name &&
    (from === undefined || dirname(path) === dirname(from)) &&
    !isPlainModule(from)
  )
}

function isPlainModule(file: string | undefined): boolean {
  return file !== undefined && !basename(file).startsWith('__init__.')
}

function targetAt(file: string | undefined): Import['to'] {
  if (file !== undefined && isStandardLibrary(file)) return 'outside'
  return file === undefined || file.endsWith('.pyi') ? 'unresolved' : { file }
}
