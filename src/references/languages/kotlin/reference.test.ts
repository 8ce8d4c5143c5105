import { conformance } from '../../../../test/support/conformance.js'
import { kotlin } from './reference.js'

conformance('Kotlin', kotlin(), {
  fixture: 'kotlin/EveryKind.kt',
  marked: 'kotlin/Marked.kt',
  expected: [
    '3 type Id',
    '6 class Größe',
    '8 interface Shape',
    '9 method Shape > area',
    '12 class Box',
    '15 method Box > load',
    '18 function Box.load > inner (local)',
    '22 method Box > run (local)',
    '26 method Box > create',
    '29 class Box > Lid',
    '30 object Box.Lid > Factory',
    '30 method Box.Lid.Factory > make',
    '34 class Colour',
    '35 method Colour > code (local)',
    '37 method Colour > code',
    '40 object Registry',
    '43 function second',
    '45 function reads well',
  ],
  tags: {
    Größe: ['data', 'decorated', 'generic', 'no body'],
    area: ['signature'],
    Colour: ['enum'],
    load: ['multi-line signature', 'private', 'suspend'],
    create: ['in companion'],
    second: ['extension', 'generic'],
    'reads well': ['quoted name'],
  },
  topLevel: ['Id', 'Größe', 'Shape', 'area', 'Box', 'load', 'create', 'Colour', 'code', 'Registry', 'second', 'reads well'],
  broken: 'fun fine() {}\nfun broken() { val = }\n',
  version: /^2\.4\.20$/,
  missing: { peer: 'kotlin-compiler' },
  more: {
    'Primary.kt': {
      source: 'class A(size: Int) {\n  init { val inBlock = 1 }\n}\n',
      expected: ['1 class A'],
      debatable: ['1 method A > A', '1 field A > size', '2 variable A > inBlock (local)'],
    },

    'Nameless.kt': {
      source: 'class A {\n  constructor()\n  companion object\n}\n',
      expected: ['1 class A'],
      debatable: ['2 method A > A', '3 object A > Companion'],
    },
    'build.gradle.kts': {
      source: 'plugins { java }\nfun version() = "1"\ntasks { fun inTask() {} }\n',
      expected: ['2 function version', '3 function inTask (local)'],
    },
    'Statement.kt': { source: 'println("only a script may")\n', expected: 'rejected' },
  },
})
