import { expect, test } from 'vitest'
import { orSkip, scoreOf } from '../../../../test/support/context.js'
import { figures } from '../../../../test/support/toy.js'
import { dir } from '../../../corpus/dir.js'
import { c, cpp, go, java, javascript, lua, php, ruby, rust, scala, typescript } from '../../../references.js'
import { perFile } from '../../../tools/per-file/population.js'
import { ctags, treeSitterTags } from '../../../tools.js'
import { extractionTrack } from '../track.js'

const GRAMMARS = {
  c: 'tree-sitter-c@0.24.1',
  cpp: 'tree-sitter-cpp@0.23.4',
  go: 'tree-sitter-go@0.25.0',
  java: 'tree-sitter-java@0.23.5',
  lua: '@tree-sitter-grammars/tree-sitter-lua@0.4.1',
  php: 'tree-sitter-php@0.24.2/tree-sitter-php.wasm',
  rust: 'tree-sitter-rust@0.24.0',
  scala: 'tree-sitter-scala@0.24.0',
}

function measure(folder, reference, tool, options) {
  const populations = { tool: tool === 'tags' ? treeSitterTags({ grammar: `npm:${GRAMMARS[reference.language]}` }) : tool }
  return scoreOf(extractionTrack({ reference, corpus: dir(`fixtures/conventions/${folder}`), populations, ...options }))
}

/** Each folder holds what a real tool was once charged for. */
test.for(
  [
    // The folder, the reference, the tool, what it must find, and the misses and inventions that are its own.
    ['coarse-kinds', rust, 'tags', { struct: '1/1', enum: '1/1', function: '1/1' }],
    ['coarse-kinds', go, 'tags', { struct: '1/1', interface: '1/1', type: '1/1' }],
    ['coarse-kinds', c, 'tags', { struct: '1/1', enum: '1/1', function: '1/1' }],
    ['coarse-kinds', java, 'ctags', { interface: '1/1', class: '1/1' }],
    ['coarse-kinds', php, 'tags', { method: '1/1' }, /^missing trait Greets$/],
    ['guessed-owner', rust, 'tags', { method: '2/2' }],
    ['guessed-owner', lua, 'tags', { function: '3/3' }],
    ['guessed-owner', cpp, 'tags', { method: '2/2' }],
    ['inactive-if', c, 'ctags', { function: '2/2' }],
    ['local-invented', java, 'ctags', { method: '1/1' }],
    ['local-invented', java, 'tags', { method: '1/1' }],
    ['local-invented', lua, 'ctags', { function: '1/1' }],
    ['local-invented', lua, 'tags', { function: '1/1' }],
    ['local-invented', scala, 'tags', { method: '1/1' }],
    ['spelling', ruby, 'ctags', { method: '1/1' }],
    ['spelling', typescript, 'ctags', { interface: '2/2' }],
  ].map(([folder, reference, tool, found, own]) => ({ folder, reference: reference(), tool, found, own })),
)('$folder: $tool on $reference.language', async ({ folder, reference, tool, found, own }, { skip }) => {
  const score = await orSkip(skip, measure(folder, reference, tool === 'ctags' ? ctags() : tool))
  const recall = Object.entries(found).map(([kind, figure]) => [`recall.${kind}`, figure])
  expect(figures(score)).toMatchObject(Object.fromEntries(recall))
  const charges = score.findings
    .filter(({ what }) => /^(missing|invented|duplicate)/.test(what))
    .map(({ what, name }) => `${what} ${name}`)
  expect(charges.filter((charge) => !own?.test(charge))).toEqual([])
})

test('spelling: a Rust owner is whole, and is found as the source writes it', async ({ skip }) => {
  const put = (owner) => ({ name: 'put', kind: 'method', owner })
  const tool = perFile(() => [put('Put'), put('impl Put for &[u8]')])
  const all = perFile(() => ['Put', '&[u8]', '&mut [core::mem::MaybeUninit<u8>]'].map(put))
  const { findings } = await orSkip(skip, measure('spelling', rust(), tool))
  expect(findings.filter(({ metric }) => metric === 'recall.method').map(({ name }) => name)).toEqual(['[MaybeUninit<u8>].put'])
  expect(figures(await measure('spelling', rust(), all))).toMatchObject({ 'recall.method': '3/3', 'precision.method': '3/3' })
})

test('js-assigned: a pattern that sees only `function` finds 1 of 5, and is told so', async () => {
  const pattern = perFile(({ source }) =>
    [...source.matchAll(/^function (\w+)/gm)].map(([, name]) => ({ name, kind: 'function' })),
  )
  const without = await measure('js-assigned', javascript(), pattern)
  expect(figures(without)['recall.function']).toBe('1/1')
  expect(without.notes[0].text).toContain('4 assigned functions')
  const { metrics } = await measure('js-assigned', javascript(), pattern, { rules: { also: ['assigned'] } })
  const sum = (part) => metrics['recall.function'][part] + (metrics['recall.method'][part] ?? 0)
  expect([sum('count'), sum('of')]).toEqual([1, 5])
})

test('a prototype counts as its function, and a rule skips it', async ({ skip }) => {
  const bodies = perFile(() => [{ name: 'redis_ok', kind: 'function' }])
  const { findings } = await orSkip(skip, measure('prototypes', c(), bodies))
  expect(findings).toMatchObject([
    { what: 'missing function', name: 'redis_connect', tags: expect.arrayContaining(['prototype']) },
  ])
  const skipped = await measure('prototypes', c(), bodies, { skip: { prototypes: (d) => d.tags.includes('prototype') } })
  expect(skipped).toMatchObject({ findings: [], skipped: { prototypes: { count: 1 } } })
})
