import { readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { messageOf } from '../model/errors.js'
import { clean, readText } from '../system/files/text.js'
import type { Parsed } from './contract.js'

type Parse<Content> = (content: Content, absolutePath: string, paths: string[]) => Parsed | Promise<Parsed>

/** The batch protocol for a helper written for Node. A throw ends the process, which the runner starts again. */
export async function serve(parse: (absolutePath: string, paths: string[]) => Parsed | Promise<Parsed>): Promise<void> {
  const paths = (await text(process.stdin)).split('\0').filter(Boolean)
  for (const path of paths) {
    const line = `${JSON.stringify(await parse(path, paths))}\n`
    await new Promise((written) => process.stdout.write(line, written))
  }
}

/** `serve` for a parser that takes text, which has no BOM and `\n` for every line ending. */
export function serveText(parse: Parse<string>): Promise<void> {
  return serveRead((path) => clean(readText(path)), parse)
}

/** `serve` for a parser that decodes a file itself. */
export function serveBytes(parse: Parse<Buffer>): Promise<void> {
  return serveRead((path) => readFileSync(path), parse)
}

function serveRead<Content>(read: (absolutePath: string) => Content, parse: Parse<Content>): Promise<void> {
  return serve((path, paths) => {
    let content: Content
    try {
      content = read(path)
    } catch (error) {
      return { error: messageOf(error), reason: 'unreadable' }
    }
    return parse(content, path, paths)
  })
}
