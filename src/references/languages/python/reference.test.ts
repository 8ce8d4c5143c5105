import { expect, test } from 'vitest'
import { conformance, outline, parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { python } from './reference.js'

const options = {
  fixture: 'python/every_kind.py',
  marked: 'python/marked.py',
  expected: [
    '5 function plain',
    '6 function plain > inner (local)',
    '10 function fetch',
    '16 class Größe',
    '18 method Größe > value',
    '21 method Größe > closes_late',
    '25 class Größe > Meta',
    '26 method Größe.Meta > __init__',
    '30 function on_windows',
    '36 class Fallback',
    '37 method Fallback > run',
  ],
  kindsInSamples: ['type'],
  tags: {
    plain: [],
    fetch: ['async', 'multi-line signature'],
    value: ['accessor', 'decorated'],
    closes_late: ['multi-line signature'],
    Größe: [],
  },
  topLevel: ['plain', 'fetch', 'Größe', 'value', 'closes_late'],
  broken: 'def broken(:\n',
  version: /^3\.\d+\.\d+/,
  more: {
    'latin-1.py': { source: Buffer.from('# coding: latin-1\ndef caf\xe9(): pass\n', 'latin1'), expected: ['2 function café'] },
    'lambdas.py': {
      source: 'a = b = lambda: 1\nclass C:\n    d: Key = lambda self: 2\nC.e = lambda self: 3\nf = sorted(g, key=lambda h: h)\n',
      expected: ['2 class C'],
      debatable: ['1 function a', '1 function b', '3 method C > d', '4 function e'],
    },
    'debatable_values.py': {
      source: [
        'for a, b in c: pass',
        'with d as e, f: pass',
        'class G:',
        '    def g(self):',
        '        self.h, i = 1, 2',
        '        self.h += 3',
        '        for j in k: pass',
        'import l.m, n as o',
        'try: print(p := 1)',
        'except Q as r: pass',
      ].join('\n'),
      expected: ['3 class G', '4 method G > g'],
      debatable: ['1 a', '1 b', '2 e', '8 l', '8 o', '9 p', '10 r']
        .map((each) => each.replace(' ', ' variable '))
        .concat('5 field G > h', '6 field G > h'),
    },
    'fallback.py': {
      source: 'try:\n    import ssl\nexcept ImportError:\n    ssl = None\n',
      expected: [],
      debatable: ['2 variable ssl', '4 variable ssl'],
    },
    'null-byte.py': { source: 'x = 1\0', expected: 'rejected' },
  },
}

conformance('CPython from PATH', python({ embedded: false }), { ...options, missing: python({ command: 'no-such-python' }) })
conformance('Pyodide', python({ embedded: true }), { ...options, missing: { peer: 'pyodide' } })

test('a file that kills Pyodide takes no other with it', async ({ skip }) => {
  const files = { 'a.py': `x = ${Array(20_000).fill(1).join('+')}\n`, 'b.py': 'def after(): pass\n' }
  const { results } = await orSkip(skip, parseFiles(python({ embedded: true }), files))
  expect(results.get('a.py')).toMatchObject({ reason: 'parser crashed' })
  expect(outline(results.get('b.py'))).toEqual(['1 function after'])
})
