import { TextDecoder } from 'node:util'
import { codeOf, messageOf, RecallError } from '../model/errors.js'
import { excerpt } from '../model/finding.js'
import { chunksOf } from '../system/gunzip.js'
import { linesOf } from '../system/lines.js'

/** Streams the JSON values of an answers file to `take`, each with its line number. */
export async function readAnswers(
  file: { path: string; name: string },
  signal: AbortSignal,
  take: (value: unknown, line: number) => void,
): Promise<void> {
  let line = 0
  let records = 0
  try {
    for await (const text of linesOf(asUtf8(chunksOf(file.path)))) {
      signal.throwIfAborted()
      line += 1
      // `trim` also drops the BOM of a second file joined to the first.
      const trimmed = text.trim()
      if (trimmed === '') continue
      records += 1
      take(parse(trimmed, file.name, line), line)
    }
  } catch (error) {
    signal.throwIfAborted()
    const code = codeOf(error)
    if (code === 'ENOENT') throw new RecallError(`${file.name} does not exist. Run the resolver, or correct the path.`)
    throw code ? new RecallError(`Cannot read ${file.name}: ${messageOf(error)}. Write the answers again.`) : error
  }
  if (records === 0) throw new RecallError(`${file.name} is empty. Run the resolver again, and let it finish.`)
}

/** PowerShell's `>` writes UTF-16, with a BOM. */
async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | false | undefined
  for await (const chunk of chunks) {
    decoder ??= chunk[0] === 0xff && chunk[1] === 0xfe && new TextDecoder('utf-16le')
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk
  }
}

function parse(text: string, name: string, line: number): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const remedy = text.includes('\0') ? 'Save the file as UTF-8' : 'Write each record whole, on one line'
    throw new RecallError(`${name}, line ${line}: this is not JSON: ${JSON.stringify(excerpt(text))}. ${remedy}.`)
  }
}
