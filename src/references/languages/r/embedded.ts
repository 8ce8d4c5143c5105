// Runs dump.R on webR, in a process of its own.
import { readFileSync } from 'node:fs'
import { messageOf } from '../../../model/errors.js'
import type { Parsed } from '../../contract.js'
import { serve } from '../../serve.js'

interface WebR {
  FS: { writeFile(path: string, bytes: Uint8Array): Promise<void> }
  init(): Promise<unknown>
  evalRVoid(code: string): Promise<void>
  evalRString(code: string): Promise<string>
  close(): void
}

const [webrUrl = '', ...scripts] = process.argv.slice(2)
const webr = new ((await import(webrUrl)) as { WebR: new () => WebR }).WebR()
await webr.init()
for (const script of scripts) {
  await webr.FS.writeFile('/tmp/script.R', new Uint8Array(readFileSync(script)))
  await webr.evalRVoid('source("/tmp/script.R")')
}

await serve(async (path) => {
  try {
    await webr.FS.writeFile('/tmp/input.R', new Uint8Array(readFileSync(path)))
  } catch (error) {
    return { error: messageOf(error), reason: 'unreadable' }
  }
  return JSON.parse(await webr.evalRString('dump_file("/tmp/input.R")')) as Parsed
})
webr.close()
