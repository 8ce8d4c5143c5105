import { text } from 'node:stream/consumers'
import type { Parsed } from './contract.js'

/** The batch protocol for a helper written for Node. A throw ends the process, which the runner starts again. */
export async function serve(parse: (absolutePath: string) => Parsed | Promise<Parsed>): Promise<void> {
  for (const path of (await text(process.stdin)).split('\0').filter(Boolean)) {
    const line = `${JSON.stringify(await parse(path))}\n`
    await new Promise((written) => process.stdout.write(line, written))
  }
}
