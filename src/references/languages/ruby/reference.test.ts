import { conformance } from '../../../../test/support/conformance.js'
import { ruby } from './reference.js'

const options = {
  fixture: 'ruby/every_kind.rb',
  marked: 'ruby/marked.rb',
  expected: [
    '2 module Harbor',
    '5 method Harbor > open?',
    '7 class Harbor.Crane > Arm',
    '8 method Harbor.Crane.Arm > größe=',
    '10 method Harbor.Crane.Arm > <=>',
    '12 method Harbor.Crane.Arm > !',
    '14 method Harbor.Crane.Arm > lift',
    '19 method Harbor.Crane.Arm > build',
    '25 method Harbor > hooked',
    '30 method on_ci',
    '33 method main',
    '34 method inner (local)',
  ],
  tags: {
    'open?': ['singleton'],
    'größe=': [],
    '<=>': ['operator'],
    lift: ['multi-line signature'],
    build: ['singleton'],
    hooked: ['in a block'],
    Arm: ['qualified name'],
  },
  topLevel: ['Harbor', 'open?', 'main'],
  more: {
    'script.rb': {
      source: 'top = 1\nclass A\n  def f; inner = 1; end\nend\n',
      expected: ['2 class A', '3 method A > f'],
      debatable: ['1 variable top'],
    },

    'set.rb': {
      source: 'class A\n  def a; @b = 1; end\nend\n',
      expected: ['1 class A', '2 method A > a'],
      debatable: ['2 field A > @b (local)'],
    },
    'made.rb': {
      source: [
        'class A',
        '  attr_accessor :a, "b"',
        '  private attr_writer(:c)',
        '  alias d? a',
        '  alias_method :"e", :a',
        '  define_method(:f) { 1 }',
        '  define_method "g#{a}" do end',
        '  attr_reader :h, *others',
        '  attr_reader()',
        '  attr_reader ""',
        '  other.attr_reader :i',
        '  validates :j',
        'end',
      ].join('\n'),
      expected: ['1 class A'],
      debatable: ['2 a', '2 a=', '2 b', '2 b=', '3 c=', '4 d?', '5 e', '6 f', '8 h'].map((each) =>
        each.replace(' ', ' method A > '),
      ),
    },
  },
  broken: 'class Broken\n  def open(\nend\n',
  version: /^\d\.\d+\.\d+/,
}

conformance('Ripper', ruby({ embedded: false }), { ...options, missing: ruby({ command: 'no-such-ruby' }) })
conformance('Prism', ruby({ embedded: true }), options)
