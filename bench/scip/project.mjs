import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import protobuf from 'protobufjs'

export const Index = protobuf
  .loadSync(fileURLToPath(new URL('../../fixtures/scip/scip.proto', import.meta.url)))
  .lookupType('Index')

// For each file. The shares are near those of scip-typescript on real code, as is the size of the index for each reference.
const DEFINITIONS = 60
const REFERENCES = 520
const TARGETS = 100
const IMPORTED_FILES = 20
/** The tool answers one reference in this many, as resolvers over tree-sitter do (5 to 16%). Every other answer is a tie. */
const ANSWERED = 9

const pathOf = (file) => `src/part${file % 40}/module${file}.ts`
const nameOf = (file, line) => `operation${file}x${line}`
const symbolOf = (file, line) =>
  `scip-typescript npm bench 1.0.0 src/part${file % 40}/\`module${file}.ts\`/${nameOf(file, line)}().`
const siteOf = (file, line) => ({ path: pathOf(file), line: line + 1, column: 16, name: nameOf(file, line) })

/** Writes repo/, index.scip and answers.jsonl, and returns the counts that they hold by construction. */
export function writeProject(root, { files, paddingBytes = 0 }) {
  const index = openSync(join(root, 'index.scip'), 'w')
  const answers = openSync(join(root, 'answers.jsonl'), 'w')
  const padding = paddingBytes > 0 ? [{ documentation: ['x'.repeat(paddingBytes)] }] : []
  const counts = { occurrences: 0, answered: 0, right: 0 }
  // Messages that follow one another are one message, so the index is written a document at a time.
  writeSync(index, Index.encode({ metadata: { toolInfo: { name: 'scip-typescript', version: '0.4.0' } } }).finish())
  for (let file = 0; file < files; file++) {
    const { lines, occurrences, symbols, records } = makeFile(file, files, counts)
    const path = join(root, 'repo', pathOf(file))
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, lines.join('\n'))
    writeSync(
      index,
      Index.encode({ documents: [{ relativePath: pathOf(file), occurrences, symbols: [...symbols, ...padding] }] }).finish(),
    )
    writeSync(answers, records.map((record) => `${JSON.stringify(record)}\n`).join(''))
    counts.occurrences += occurrences.length
  }
  closeSync(index)
  closeSync(answers)
  const metrics = {
    'in-project': { count: files * REFERENCES },
    'candidate-recall': { count: counts.answered, of: counts.answered },
    resolved: { count: counts.right, of: files * REFERENCES },
  }
  return { occurrences: counts.occurrences, metrics }
}

function makeFile(file, files, counts) {
  const [lines, occurrences, symbols, records] = [[], [], [], []]
  for (let line = 0; line < DEFINITIONS; line++) {
    const [name, symbol] = [nameOf(file, line), symbolOf(file, line)]
    lines.push(`export function ${name}(value) {}`)
    const end = 16 + name.length
    occurrences.push(
      { range: [line, 16, end], symbol, symbolRoles: 1, enclosingRange: [line, 0, end + 10] },
      { range: [line, end + 1, end + 6], symbol: `local ${line}`, symbolRoles: 1 },
    )
    symbols.push({
      symbol,
      documentation: [`\`\`\`ts\nfunction ${name}(value: number): void\n\`\`\``, 'What it does. '.repeat(8)],
    })
    symbols.push({ symbol: `local ${line}`, documentation: ['```ts\n(parameter) value: Collection<number>\n```'] })
    if (line % 2 === 0) records.push({ type: 'definition', ...siteOf(file, line), kind: 'function' })
  }
  for (let at = 0; at < REFERENCES; at++) {
    const target = [
      (file * 31 + (at % IMPORTED_FILES) * 97) % files,
      (file + Math.floor((at % TARGETS) / IMPORTED_FILES)) % DEFINITIONS,
    ]
    const name = nameOf(...target)
    const line = lines.push(`  ${name}(value.map)`) - 1
    const end = 2 + name.length
    occurrences.push({ range: [line, 2, end], symbol: symbolOf(...target) })
    if (at % 3 === 0) occurrences.push({ range: [line, end + 1, end + 6], symbol: `local ${at % DEFINITIONS}` })
    if (at % 7 === 1)
      occurrences.push({
        range: [line, end + 7, end + 10],
        symbol: 'scip-typescript npm typescript 5.9.3 lib/`lib.es5.d.ts`/Array#map().',
      })
    if (at % ANSWERED !== 0) continue
    const sites = [siteOf(...target), ...(at % 2 ? [siteOf((target[0] + 1) % files, 0)] : [])]
    if (at % 4 === 1) sites.reverse()
    else counts.right += 1
    counts.answered += 1
    const candidates = sites.map((site) => ({ ...site, score: 1 / sites.length, provenance: 'syntactic' }))
    records.push({ type: 'reference', path: pathOf(file), line: line + 1, column: 2, role: 'call', candidates })
  }
  return { lines, occurrences, symbols, records }
}
