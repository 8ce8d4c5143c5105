import { TRAP_LANGUAGES } from '../../tracks/updates/traps/trap.js'
import type { Plan } from './detect.js'
import { quote, sourceCall, sourceFactory } from './suites.js'

/** A suite whose stand-in trusts the mtime, so that the first table shows what a fault looks like. */
export function updatesSuite({ reference, corpus }: Plan): string {
  const hasTraps = TRAP_LANGUAGES.some((language) => language === reference.language)
  const names = [sourceFactory(corpus), ...(hasTraps ? ['editTraps'] : []), 'perRepo', 'updates']
  const traps = hasTraps
    ? `\n    // Edits that move a call's target. They count once your tool lists calls.\n    editTraps({ languages: [${quote(reference.language)}] }),`
    : ''
  return `import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe } from 'vitest'
import { ${names.sort().join(', ')} } from 'vitest-recall'

describe(${quote(`${reference.language} updates`)}, updates({
  corpus: [
    // Real code${'licence' in corpus ? ` (${corpus.licence})` : ''}. Only copies of it are edited.
    ${sourceCall(corpus, reference.files)},${traps}
  ],
  populations: {
    // A stand-in, with a fault: it trusts the mtime. Make a clean build of your own index here, as in
    //   await exec('my-indexer', ['build'])
    // and return how to update it and how to read it.
    indexer: perRepo(({ root, files }) => {
      const index = new Map<string, { mtime: number; names: string[] }>()
      const update = () => {
        for (const file of index.keys()) if (!files.includes(file)) index.delete(file)
        for (const file of files) {
          const mtime = statSync(join(root, file)).mtimeMs
          if (index.get(file)?.mtime === mtime) continue
          const matches = readFileSync(join(root, file), 'utf8').matchAll(/\\b(?:class|struct|type|interface|def|fn|fun|func|function) (\\w+)/g)
          index.set(file, { mtime, names: Array.from(matches, ([, name = '']) => name) })
        }
      }
      update()
      return {
        update,
        // Any of these lists:
        //   definitions: [{ file, name, kind?, owner?, line? }]
        //   calls, inherits: [{ from, to }], each end as a definition
        //   imports: [{ from: file, to: file }]
        read: () => ({ definitions: [...index].flatMap(([file, { names }]) => names.map((name) => ({ file, name }))) }),
      }
    }),
  },
}))
`
}
