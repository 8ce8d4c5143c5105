import { StringDecoder } from 'node:string_decoder'
import { codeOf, messageOf, RecallError } from '../../model/errors.js'
import { excerpt } from '../../model/finding.js'
import { chunksOf } from '../../system/files/gunzip.js'
import { LIMITS, mebibytes } from '../../system/limits.js'

/** A string this small is cheap to make and to collect. */
const BATCH_BYTES = 64 * 1024

/** Streams the JSON values of an answers file to `take`, each with its line number. */
export async function readAnswers(
  file: { path: string; name: string },
  signal: AbortSignal,
  take: (value: unknown, line: number) => void,
): Promise<void> {
  let line = 0
  let records = 0
  try {
    for await (const batch of lineBatches(chunksOf(file.path), file.name)) {
      signal.throwIfAborted()
      for (const text of batch) {
        line += 1
        // `trim` drops a CR and a BOM too.
        const trimmed = text.trim()
        if (trimmed === '') continue
        records += 1
        take(parse(trimmed, file.name, line), line)
      }
    }
  } catch (error) {
    signal.throwIfAborted()
    const code = codeOf(error)
    if (code === 'ENOENT') throw new RecallError(`${file.name} does not exist. Run the resolver, or correct the path.`)
    throw code ? new RecallError(`Cannot read ${file.name}: ${messageOf(error)}. Write the answers again.`) : error
  }
  if (records === 0) throw new RecallError(`${file.name} is empty. Run the resolver again, and let it finish.`)
}

// Not `linesOf`: a promise for each of a million lines costs as much as parsing them.
async function* lineBatches(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<string[]> {
  let decoder: StringDecoder | undefined
  let rest = ''
  for await (const chunk of chunks) {
    // PowerShell's `>` writes UTF-16, with a BOM.
    decoder ??= new StringDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? 'utf16le' : 'utf8')
    for (let at = 0; at < chunk.length; at += BATCH_BYTES) {
      const lines = decoder.write(chunk.subarray(at, at + BATCH_BYTES)).split('\n')
      lines[0] = rest + lines[0]
      rest = lines.pop() ?? ''
      yield lines
    }
    if (rest.length > LIMITS.outputBytes)
      throw new RecallError(`${name} has a line of over ${mebibytes(LIMITS.outputBytes)}. Write one record on each line.`)
  }
  yield [rest + (decoder?.end() ?? '')]
}

function parse(text: string, name: string, line: number): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const remedy = text.includes('\0') ? 'Save the file as UTF-8' : 'Write each record whole, on one line'
    throw new RecallError(`${name}, line ${line}: this is not JSON: ${JSON.stringify(excerpt(text))}. ${remedy}.`)
  }
}
