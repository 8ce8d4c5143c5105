import { expect, test } from 'vitest'
import { orSkip, scoreOf } from '../../../test/support/context.js'
import { findRustAnalyzer, SERVERS, smallProject } from '../../../test/support/servers.js'
import { figures } from '../../../test/support/toy.js'
import { cpp, go, java, python, rust } from '../../references.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { lspSymbols } from './symbols.js'

// The counts are those of the fixtures, read from their text.
test.for([
  ['gopls', go, { struct: 1, interface: 1, type: 2, function: 1, method: 2 }],
  ['rust-analyzer', rust, { module: 1, struct: 1, enum: 1, type: 1, trait: 1, function: 1, method: 3 }],
  ['clangd', cpp, { class: 1, struct: 1, union: 1, type: 2, enum: 1, function: 1, method: 3, field: 3 }],
  ['jdtls', java, { class: 1, interface: 1, enum: 1, method: 4 }],
  ['pyright', python, { class: 1, function: 1, method: 2 }],
])('%s is charged for nothing on a small project', { timeout: 240_000 }, async ([server, language, counts], { skip }) => {
  if (server === 'rust-analyzer') await orSkip(skip, findRustAnalyzer())
  const reference = language()
  const populations = { server: lspSymbols({ ...SERVERS[server](), timeout: 30_000 }) }
  const rules = counts.field ? { also: ['field'] } : {}
  const track = extractionTrack({ reference, corpus: smallProject(reference.language), rules, populations })
  const score = await orSkip(skip, scoreOf(track))
  expect(score.findings).toEqual([])
  const all = Object.values(counts).reduce((sum, count) => sum + count)
  expect(figures(score)).toMatchObject({
    ...Object.fromEntries(Object.entries(counts).map(([kind, count]) => [`recall.${kind}`, `${count}/${count}`])),
    lines: `${all}/${all}`,
    spans: `${all}/${all}`,
  })
})
