import { messageOf } from '../../model/errors.js'
import { clean, readText } from '../../system/text.js'
import type { Parsed } from '../contract.js'
import { serve } from '../serve.js'

/** `serve` for a parser that takes text, which has no BOM and `\n` for every line ending. */
export function serveText(parse: (source: string) => Parsed | Promise<Parsed>): Promise<void> {
  return serve((path) => {
    let source: string
    try {
      source = clean(readText(path))
    } catch (error) {
      return { error: messageOf(error), reason: 'unreadable' }
    }
    return parse(source)
  })
}
