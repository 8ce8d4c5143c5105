import { join } from 'node:path'
import protobuf from 'protobufjs'
import { dir } from '../../src/corpus/dir.js'
import { scip } from '../../src/references/scip/scip.js'
import { answers } from '../../src/tools/answers/population.js'
import { resolutionTrack } from '../../src/tracks/resolution/track.js'
import { folderWith, projectRoot, scoreOf, testContext } from './context.js'

const Index = protobuf.loadSync(join(projectRoot, 'fixtures/scip/scip.proto')).lookupType('Index')

export function encodeIndex(
  documents,
  { tool = 'some-indexer', version = '1.2.3', projectRoot = 'file:///elsewhere', ...rest } = {},
) {
  const metadata = { toolInfo: { name: tool, version }, projectRoot, textDocumentEncoding: 1 }
  return Buffer.from(Index.encode({ metadata, documents, ...rest }).finish())
}

export const symbol = (descriptors) => `test npm pkg 1.0.0 ${descriptors}`
export const use = (descriptors, ...range) => ({ symbol: symbol(descriptors), range })
export const define = (descriptors, ...range) => ({ ...use(descriptors, ...range), symbolRoles: 1 })

/** Records of the answers format, at "path:line:column". */
export const place = (text, more) => {
  const [path, line, column] = text.split(':')
  return { path, line: Number(line), column: Number(column), ...more }
}
export const definition = (at, name, more) => ({ type: 'definition', ...place(at, { name, ...more }) })
export const reference = (at, ...candidates) => ({
  type: 'reference',
  ...place(at),
  candidates: candidates.map((each) => (typeof each === 'string' ? place(each) : each)),
})

export const jsonl = (records) => `${records.map((record) => JSON.stringify(record)).join('\n')}\n`

/** Scores answers (records, the bytes of a file, or a population) against an index (documents or bytes). */
export function resolveWith({ files, index, given = [{ type: 'meta' }], tool, encoding, include, ...options }) {
  const root = folderWith({
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/${path}`, text])),
    'index.scip': Array.isArray(index) ? encodeIndex(index, { tool }) : index,
    answers: given.type ? '' : Array.isArray(given) ? jsonl(given) : given,
  })
  const track = resolutionTrack({
    reference: scip('index.scip', { encoding }),
    corpus: dir('repo', { include }),
    populations: { mine: given.type ? given : answers('answers') },
    ...options,
  })
  // Each call has a folder of its own, which is no part of the result.
  return scoreOf(track, 'mine', testContext({ root })).then(({ roots, ...score }) => score)
}

/** A Score's metrics, as "3/4", 7 or the reason for an absence. */
export function figures({ metrics }) {
  const shown = (metric) => metric.absent ?? (metric.of ? `${metric.count}/${metric.of}` : metric.count)
  return Object.fromEntries(Object.entries(metrics).map(([id, metric]) => [id, shown(metric)]))
}

/** One of a Score's tables, by the first cell of each row. */
export function tableOf({ tables }, title) {
  const { rows } = tables.find((table) => table.title === title)
  return Object.fromEntries(rows.map(([first, ...rest]) => [first, rest.length === 1 ? rest[0] : rest]))
}
