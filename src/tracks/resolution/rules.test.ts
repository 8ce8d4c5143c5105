import { describe, expect, test } from 'vitest'
import { define, definition, figures, reference, resolveWith, tableOf, use } from '../../../test/support/scip.js'

const local = (...range) => ({ symbol: 'local 1', range })

describe('bound-local', () => {
  const files = { 'lib.ts': 'run\n', 'types.ts': '', 'use.ts': 'run\n'.repeat(7), 'notes.d.ts': 'run\n' }
  const index = [
    { relativePath: 'types.ts' },
    { relativePath: 'lib.ts', occurrences: [define('run().', 0, 0, 3)] },
    {
      relativePath: 'use.ts',
      occurrences: [
        use('run().', 0, 0, 3),
        { ...local(1, 0, 3), symbolRoles: 1 },
        ...[2, 3, 4, 5, 6].map((line) => local(line, 0, 3)),
      ],
    },
  ]

  test('counts a local that is bound to another indexed file, and no other answer for one', async () => {
    const given = [
      reference('use.ts:3:0', 'lib.ts:1:0'),
      reference('use.ts:4:0', 'lib.ts:1:0', 'use.ts:2:0'),
      reference('use.ts:5:0', 'use.ts:2:0', 'lib.ts:1:0'),
      reference('use.ts:6:0', 'notes.d.ts:1:0'),
      reference('use.ts:7:0', 'types.ts:1:0'),
      definition('types.ts:1:0', 'types', { kind: 'module' }),
    ]
    const result = await resolveWith({ files, index, given })
    expect(figures(result)['bound-local']).toBe(2)
    expect(result.findings.filter(({ metric }) => metric === 'bound-local')).toMatchObject([
      { file: 'use.ts', name: 'run', count: 2, line: 3, detail: 'bound to run at lib.ts:1' },
    ])
  })

  test('leaves out a local that its own file never defines', async () => {
    const other = (line, symbolRoles = 0) => ({ symbol: 'local 2', range: [line, 0, 3], symbolRoles })
    const index = [
      { relativePath: 'lib.ts', occurrences: [define('run().', 0, 0, 3)] },
      // The same name in another document is another local.
      { relativePath: 'notes.d.ts', occurrences: [other(0, 1)] },
      {
        relativePath: 'use.ts',
        occurrences: [use('run().', 0, 0, 3), local(1, 0, 3), { ...local(2, 0, 3), symbolRoles: 1 }, other(2), other(3)],
      },
    ]
    const given = [2, 3, 4].map((line) => reference(`use.ts:${line}:0`, 'lib.ts:1:0'))
    const { findings } = await resolveWith({ files, index, given })
    expect(findings.filter(({ metric }) => metric === 'bound-local')).toMatchObject([{ count: 1, line: 2 }])
  })
})

test.for([
  ['rust-analyzer cargo semver 1.0.0 impl#[Version]', 0],
  ['rust-analyzer cargo semver 1.0.0 Position#0.', 0],
  ['scip-typescript npm rxjs 7.8.2 src/`timestamp.ts`/value0:', 0],
  ["scip-typescript npm rxjs 7.8.2 src/`ajax.ts`/`'content-type'0`:", 0],
  ['rust-analyzer cargo core 1.0.0 impl#[Option]map().', 1],
  ['scip-typescript npm typescript 5.9.3 lib/`lib.es5.d.ts`/Array#map().', 1],
])('an answer for the undefined %s adds %i to bound-external', async ([symbol, count]) => {
  const files = { 'lib.ts': 'run\n', 'use.ts': 'run\nrun\n' }
  const index = [
    { relativePath: 'lib.ts', occurrences: [define('run().', 0, 0, 3)] },
    { relativePath: 'use.ts', occurrences: [use('run().', 0, 0, 3), { symbol, range: [1, 0, 3] }] },
  ]
  const result = await resolveWith({ files, index, given: [reference('use.ts:2:0', 'lib.ts:1:0')] })
  expect(figures(result)['bound-external']).toBe(count)
})

describe('targets', () => {
  const names = ['run().', 'Job#', 'Job#size.', 'lib/']
  const files = { 'lib.ts': 'run\nJob\nsize\nlib\n', 'use.ts': 'run\nJob\nsize\nlib\nmap\nlength\n' }
  const range = (line, path) => [line, 0, files[path].split('\n')[line].length]
  const index = [
    { relativePath: 'lib.ts', occurrences: names.map((name, line) => define(name, ...range(line, 'lib.ts'))) },
    {
      relativePath: 'use.ts',
      occurrences: [...names, 'Array#map().', 'Array#length.'].map((name, line) => use(name, ...range(line, 'use.ts'))),
    },
  ]
  const given = [1, 3, 5, 6].map((line) => reference(`use.ts:${line}:0`, 'lib.ts:1:0'))

  test.for([
    [undefined, undefined, { resolved: '1/4', 'top-1': '1/2', 'bound-external': 2 }],
    [['type', 'callable'], 'callable, type', { resolved: '1/2', definitions: '1/2', 'in-project': 2, 'bound-external': 1 }],
    [['callable'], 'callable', { resolved: '1/1', definitions: '1/1', 'bound-external': 1 }],
    [['type'], 'type', { resolved: '0/1', 'bound-external': 0 }],
  ])('%j', async ([targets, rule, expected]) => {
    const result = await resolveWith({
      files,
      index,
      given: [...given, ...(targets ? [] : [definition('lib.ts:3:0', 'size')])],
      targets,
    })
    expect(figures(result)).toMatchObject({ ...expected, 'bound-local': 0 })
    expect(result.rules).toStrictEqual({ encoding: 'utf-16', threshold: 0.9, ...(rule && { targets: rule }) })
    expect(tableOf(result, 'Coverage')['all references']).toBe(6)
  })

  test('a rule that leaves nothing, or is misspelled, is refused', async () => {
    const onlyCalls = [index[0], { relativePath: 'use.ts', occurrences: [use('run().', 0, 0, 3)] }]
    await expect(resolveWith({ files, index: onlyCalls, targets: ['type'] })).rejects.toThrow('has no reference to a type')
    expect(() => resolveWith({ files, index, targets: ['callables'] })).toThrow('"callable"')
    expect(() => resolveWith({ files, index, targets: [] })).toThrow("expected 'callable', 'type' or both")
  })
})

describe('positions near a name', () => {
  const files = { 'a.ts': '@dec\nexport function run() {}\nexport function stop() {}\n  job.run()\n  job.stop()\n' }
  const occurrences = [
    define('run().', 1, 16, 19),
    define('stop().', 2, 16, 20),
    ...[local(3, 2, 5), use('run().', 3, 6, 9), local(4, 2, 5), use('stop().', 4, 6, 10)],
  ]
  const notesFor = async (given) => (await resolveWith({ files, index: [{ relativePath: 'a.ts', occurrences }], given })).notes
  const answersAt = (run, stop, column) => [
    definition(run, 'run'),
    definition(stop, 'stop'),
    reference(`a.ts:4:${column}`, run),
    reference(`a.ts:5:${column}`, stop),
  ]

  test('the starts of declarations and calls are said to be so', async () => {
    const [note] = await notesFor(answersAt('a.ts:1:0', 'a.ts:3:0', 2))
    expect(note).toMatchObject({ warning: true, text: expect.stringMatching(/2 of 2 definitions and 2 of 2 references/) })
    expect(note.text).toContain('run starts 16 characters into a.ts:2')
  })

  test('columns that count from 1 are noticed without names too', async () => {
    const [note] = await notesFor([reference('a.ts:4:7', 'a.ts:2:17'), reference('a.ts:5:7', 'a.ts:3:17')])
    expect(note.text).toContain('2 of 2 definitions and 2 of 2 references')
  })

  test('positions on names get no note, even where the answers are wrong', async () => {
    const swapped = [reference('a.ts:4:6', 'a.ts:3:16'), reference('a.ts:5:6', 'a.ts:2:16')]
    expect(await notesFor(answersAt('a.ts:2:16', 'a.ts:3:16', 6))).toBeUndefined()
    expect(await notesFor([...answersAt('a.ts:2:16', 'a.ts:3:16', 6).slice(0, 2), ...swapped])).toBeUndefined()
  })
})
