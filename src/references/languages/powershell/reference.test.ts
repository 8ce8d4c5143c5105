import { conformance } from '../../../../test/support/conformance.js'
import { powershell } from './reference.js'

conformance('PowerShell', powershell(), {
  fixture: 'powershell/every_kind.ps1',
  marked: 'powershell/marked.ps1',
  expected: [
    '3 function Get-Größe',
    '5 function Get-Größe > Inner (local)',
    '8 function Select-Even',
    '11 enum Colour',
    '13 class Box',
    '15 method Box > Box',
    '17 method Box > Make',
    '21 function Get-Drive',
    '24 function Get-Fake (local)',
  ],
  tags: {
    'Get-Größe': ['multi-line signature'],
    'Select-Even': ['filter', 'scoped'],
    Colour: ['decorated'],
    Make: ['hidden', 'static'],
    Inner: [],
  },
  topLevel: ['Get-Größe', 'Select-Even', 'Colour', 'Box', 'Box', 'Make'],
  broken: 'function Fine {}\nfunction Broken { if ( }\n',
  version: /^\d+\.\d+\.\d+/,
  missing: powershell({ command: 'no-such-pwsh' }),
  more: {
    'again.ps1': {
      source: 'param($Size)\n$n = 0\n$n = 1\nRun { $inBlock = 1 }\nfunction F { $inner = 1 }\n',
      expected: ['5 function F'],
      debatable: ['1 variable Size', '3 variable n', '4 variable inBlock (local)'],
    },

    'wide.psm1': { source: Buffer.from('\uFEFFfunction Wide {}\n', 'utf16le'), expected: ['1 function Wide'] },
    'workflow.ps1': { source: 'workflow Start-All {}\n', expected: ['1 function Start-All'] },
    'never-run.ps1': { source: 'exit 1\nfunction After {}\n', expected: ['2 function After'] },
    'relative-module.ps1': { source: 'using module ./wide.psm1\nfunction Uses {}\n', expected: ['2 function Uses'] },
  },
})
