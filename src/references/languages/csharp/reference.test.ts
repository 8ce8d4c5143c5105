import { conformance } from '../../../../test/support/conformance.js'
import { csharp } from './reference.js'

conformance('C#', csharp(), {
  fixture: 'csharp/EveryKind.cs',
  marked: 'csharp/Marked.cs',
  expected: [
    '3 interface Farm.Tools > IShape',
    '3 method Farm.Tools.IShape > Area',
    '4 enum Farm.Tools > Colour',
    '5 delegate Farm.Tools > Handler',
    '6 struct Farm.Tools > Point',
    '10 class Farm.Tools > Größe',
    '12 method Farm.Tools.Größe > Größe',
    '13 method Farm.Tools.Größe > ~Größe',
    '16 method Farm.Tools.Größe > Load',
    '19 function Farm.Tools.Größe.Load > Inner (local)',
    '22 method Farm.Tools.Größe > Area',
    '23 method Farm.Tools.Größe > operator +',
    '24 method Farm.Tools.Größe > operator int',
    '25 class Farm.Tools.Größe > event',
    '28 method Farm.Tools.Größe > Modern',
    '30 method Farm.Tools.Größe > Traced',
    '33 method Farm.Tools.Größe > Old',
    '35 method Farm.Tools.Größe > Plain',
    '41 method Farm.Tools.Größe > Last',
  ],
  tags: {
    Area: ['signature'],
    Point: ['record'],
    Größe: ['decorated', 'generic', 'partial'],
    Load: ['async', 'generic', 'multi-line signature', 'not public', 'protected', 'static'],
    'operator +': ['operator', 'static'],
  },
  topLevel: [...'IShape Area Colour Handler Point Größe Größe ~Größe Load Area Last'.split(' '), 'operator +', 'operator int'],
  broken: 'class Broken { void Fine() {} void Broken( { }\n',
  version: /^\d+\.\d+\.\d+$/,
  missing: csharp({ command: 'no-such-dotnet' }),
  more: {
    'Primary.cs': {
      source: 'var top = 1;\nclass A(int size) {}\n',
      expected: ['2 class A'],
      debatable: ['1 variable top', '2 method A > A', '2 field A > size'],
    },

    'Program.cs': { source: 'Greet();\nvoid Greet() {}\n', expected: ['2 function Greet'] },
    'Wide.cs': { source: Buffer.from('\uFEFFclass Wide {}\n', 'utf16le'), expected: ['1 class Wide'] },
    'Unsupported.cs': { source: '#if !NET\n#error Unsupported\n#endif\nclass Kept {}\n', expected: ['4 class Kept'] },
    'BrokenBranch.cs': { source: 'class A {\n#if DEBUG\nvoid Broken( {\n#endif\n}\n', expected: 'rejected' },
    'SplitHeader.cs': {
      source: '#if A\nclass One {\n#else\nclass Two {\n#endif\nvoid Shared() {} }\n',
      expected: ['2 class One', '4 class Two', '6 method One > Shared', '6 method Two > Shared'],
    },
  },
})
