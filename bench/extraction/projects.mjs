import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const repository = fileURLToPath(new URL('../..', import.meta.url))

// The same extractor, read in the same way, as in the plain script.
const EXTRACTOR = `import { createRequire } from 'node:module'
const { extract } = createRequire(import.meta.url)(${JSON.stringify(join(repository, 'node_modules/sigmap/src/extractors/python.js'))})
export default ({ source }) => {
  let owner
  return extract(source).flatMap((line) => {
    let m = /^(?:class|@dataclass) (\\w+)/.exec(line)
    if (m) return { kind: 'class', name: (owner = m[1]) }
    m = /^( *)(?:async )?def (\\w+)/.exec(line)
    return m ? { kind: m[1] ? 'method' : 'function', name: m[2], owner } : []
  })
}
`

export const CONFIG = "import { recall } from 'vitest-recall/plugin'\nexport default { plugins: [recall()] }\n"

// What the plain script counts.
const RULES = `rules: { scope: 'top-level' },
  skip: { private: (d) => d.kind !== 'class' && d.name.startsWith('_') && d.name !== '__init__' },`

const suite = (python, rules) => `import { describe } from 'vitest'
import { dir, extraction, perFile } from 'vitest-recall'
import { python } from 'vitest-recall/references'
describe('python', extraction({
  reference: python({ command: ${JSON.stringify(python)} }),
  corpus: dir('corpus'),
  ${rules}
  populations: { extractor: perFile(new URL('./extract.js', import.meta.url)) },
}))
`

export function resolutionProject(folder) {
  return write(folder, {
    'vitest.config.js': CONFIG,
    'scip.recall.js': `import { describe } from 'vitest'
import { dir, resolution } from 'vitest-recall'
import { scip } from 'vitest-recall/references'
import { answers } from 'vitest-recall/tools'
describe('scip', resolution({ reference: scip('index.scip'), corpus: dir('repo'), populations: { saved: answers('answers.jsonl') } }))
`,
  })
}

export function recallProject(folder, python, rules = RULES) {
  return write(folder, {
    'vitest.config.js': CONFIG,
    'python.recall.js': suite(python, rules),
    'extract.js': EXTRACTOR,
  })
}

export const EMPTY_TEST = "import { test } from 'vitest'\ntest('nothing', () => {})\n"

export function emptyProject(folder) {
  return write(folder, { 'vitest.config.js': 'export default {}\n', 'empty.test.js': EMPTY_TEST })
}

export function write(folder, files) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  symlinkSync(repository, join(folder, 'node_modules/vitest-recall'), 'junction')
  symlinkSync(join(repository, 'node_modules/vitest'), join(folder, 'node_modules/vitest'), 'junction')
  for (const [name, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files }))
    writeFileSync(join(folder, name), text)
  return folder
}
