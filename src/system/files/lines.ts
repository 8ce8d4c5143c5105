import { RecallError } from '../../model/errors.js'
import { LIMITS, mebibytes } from '../limits.js'

/** The lines of a UTF-8 stream, without BOM or line ending. Only `\n` ends one: JSON may hold a bare U+2028. */
export async function* linesOf(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  let rest = ''
  for await (const chunk of stream) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    if (rest.length > LIMITS.outputBytes)
      throw new RecallError(`A line is longer than the limit of ${mebibytes(LIMITS.outputBytes)}.`)
    for (const line of lines) yield line.endsWith('\r') ? line.slice(0, -1) : line
  }
  rest += decoder.decode()
  if (rest) yield rest
}
