import { readFileSync } from 'node:fs'
import { codeOf } from '../model/errors.js'

/** UTF-8, or UTF-16 where a BOM says so. The BOM stays, as U+FEFF. */
export function decode(bytes: Buffer): string {
  const even = () => bytes.subarray(0, bytes.length - (bytes.length % 2))
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return even().toString('utf16le')
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return Buffer.from(even()).swap16().toString('utf16le')
  return bytes.toString('utf8')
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
