import { readFileSync } from 'node:fs'
import { codeOf } from '../../model/errors.js'

/** Windows PowerShell and Visual Studio save UTF-16, and no decoder of Node's goes by the BOM. */
const ENCODING_BY_BOM: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }

/** The BOM stays, as U+FEFF, since tools count positions with it. */
export function decode(bytes: Buffer): string {
  return new TextDecoder(ENCODING_BY_BOM[bytes.toString('hex', 0, 2)], { ignoreBOM: true }).decode(bytes)
}

/** Text without the marks of the editor that saved it: no BOM, and `\n` for every line ending. */
export function clean(text: string): string {
  const bare = text.replace(/^\uFEFF+/, '')
  // Looking for one character is many times faster than a pattern that finds nothing.
  return bare.includes('\r') ? bare.replace(/\r\n?/g, '\n') : bare
}

export function readText(path: string): string {
  return decode(readFileSync(path))
}

export function readTextIfPresent(path: string): string | undefined {
  try {
    return readText(path)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}
