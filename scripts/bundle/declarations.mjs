import { readFileSync } from 'node:fs'
import { posix } from 'node:path'

/**
 * Ships those of tsc's declarations that the entry points reach.
 * @param {string[]} entries
 * @returns {import('rolldown').Plugin}
 */
export function declarations(entries) {
  return {
    name: 'declarations',
    generateBundle() {
      const reached = new Set(entries.map((name) => `${name}.d.ts`))
      for (const fileName of reached) {
        const source = readFileSync(`build/${fileName}`, 'utf8')
        this.emitFile({ type: 'asset', fileName, source })
        for (const [, path] of source.matchAll(/(?:^(?:import|export)[^'"\n]*|import\()['"](\.[^'"]+)\.js['"]/gm)) {
          reached.add(posix.join(posix.dirname(fileName), `${path}.d.ts`))
        }
      }
    },
  }
}
