import { conformance } from '../../../../test/support/conformance.js'
import { r } from './reference.js'

const options = {
  fixture: 'r/every_kind.R',
  marked: 'r/marked.R',
  expected: [
    '2 function größe',
    '4 function größe > inner (local)',
    '7 function %+%',
    '8 function second<-',
    '9 function rightward',
    '10 function tools > clean',
    '12 function sometimes',
    '13 class Stack',
    '14 method Stack > push',
    '15 method Stack > grow',
    '16 method Stack > top',
    '18 method Stack > pop',
    '19 class Person',
    '20 generic greet',
    '21 method Person > greet',
    '22 method Person > name<-',
    '23 class Account',
    '23 method Account > pay',
    '24 method Account > refund',
    '25 class Dog',
    '26 generic speak',
    '27 method Dog > speak',
    '23 function Account > total',
    '28 function options > callback',
  ],
  tags: { größe: ['multi-line signature'], '%+%': ['lambda', 'quoted name'], grow: ['R6', 'not public'], Person: ['S4'] },
  broken: 'broken <- function( {\n',
  version: /^4\./,
  more: {
    'again.r': { source: 'n <- 0\nn <- 1\n', expected: [], debatable: ['2 variable n'] },

    'never_run.r': { source: 'quit(status = 3); f = function() 1\n', expected: ['1 function f'] },
    'chained.R': {
      source: 'colour <- color <-\n  col <- function() 1\n',
      expected: ['1 function colour', '1 function color', '2 function col'],
    },
    'only_comments.R': { source: '# nothing\n', expected: [] },
    'no_definitions.R': { source: 'library(stats)\n', expected: [] },
    'latin1.R': { source: Buffer.from('é <- function() 1\n', 'latin1'), expected: ['1 function é'] },
  },
}

conformance('R', r({ embedded: false }), { ...options, missing: r({ command: 'no-such-rscript' }) })
conformance('R on webR', r({ embedded: true }), { ...options, missing: { peer: 'webr' } })
