import { run } from '../../../../system/process/run.js'
import type { CallSite } from '../../../graph/contract.js'
import type { Copy } from '../../../graph/copy.js'

/** What a file says before any name is resolved. Places are offsets in bytes. */
export interface FileSyntax {
  file: string
  text: string
  /** Its first syntax error. */
  error?: string
  items: Item[]
  sites: Site[]
  imports: { module: string; start: number; end: number; isExported: boolean }[]
  /** Those that it would declare as a package's manifest. */
  targets: { name: string; path?: string; isTest: boolean }[]
}

export interface Name {
  text: string
  at: number
}

export interface Item {
  /** A `property` has a getter or an observer. An `alias` has what it stands for as its bases. */
  kind: 'type' | 'alias' | 'extension' | 'function' | 'property' | 'constructor' | 'other'
  name: Name
  owner: string
  start: number
  end: number
  /** A protocol declares it. */
  isRequirement: boolean
  bases: Name[]
}

/** A name in an expression, or with no name, a call of an expression. */
export interface Site {
  name?: Name
  at: number
  role: CallSite['shape'] | 'value'
  /** Where the name before its dot is. */
  base?: number
}

/** Parses these files of the copy. */
export async function readSyntax(helper: string, files: readonly string[], copy: Copy): Promise<FileSyntax[]> {
  const input = files.map((file) => `${copy.pathOf(file)}\0`).join('')
  const { stdout } = await run(helper, [], { input, signal: copy.signal })
  const lines = stdout.split('\n')
  return files.map((file, at) => ({ ...JSON.parse(lines[at] ?? ''), file, text: copy.textOf(file) }))
}
