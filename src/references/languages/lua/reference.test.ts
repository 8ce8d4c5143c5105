import { conformance } from '../../../../test/support/conformance.js'
import { lua } from './reference.js'

conformance('Lua', lua(), {
  fixture: 'lua/every_kind.lua',
  marked: 'lua/marked.lua',
  expected: [
    '5 function global',
    '6 function helper',
    '8 function helper > inner (local)',
    '10 function M > new',
    '11 function M.util.deep > run',
    '12 function M > assigned',
    '13 function M > größe',
    '14 function second',
    '15 function unpack',
    '17 function Handlers > open',
    '18 function Handlers.nested > close',
    '22 function sometimes',
    '25 function exported',
  ],
  tags: {
    helper: ['multi-line signature', 'not exported'],
    run: ['colon', 'qualified name'],
    second: ['not exported', 'value'],
    open: ['table field'],
  },
  topLevel: ['global', 'helper', 'new', 'run', 'assigned', 'größe', 'second', 'unpack', 'open', 'exported'],
  broken: 'function broken(\n',
  version: /^0\.3\./,
  missing: { peer: 'luaparse' },
  more: {
    'again.lua': {
      source: 'local f, n = nil, 0\nn = 1\nf = function() local inner end\nfor key in pairs(t) do end\nreturn { size = 1 }\n',
      expected: ['3 function f'],
      debatable: ['1 function f', '2 variable n', '4 variable key', '5 field size'],
    },

    'lua54.lua': {
      source: 'local a <const>, b < close > = 1 // 2, nil\nlocal f <const> = function() end\n',
      expected: ['2 function f'],
    },
    'misplaced_attribute.lua': { source: 'function f(a <const>) end\n', expected: 'rejected' },
    'luajit.lua': { source: '#!/usr/bin/luajit\nlocal function 地図() return 1ULL end\n', expected: ['2 function 地図'] },
    'lua51.lua': { source: 'local function goto() return "\\q" end\n', expected: ['1 function goto'] },
  },
})
