import { conformance } from '../../../../test/support/conformance.js'
import { elixir } from './reference.js'

conformance('Elixir', elixir(), {
  fixture: 'elixir/every_kind.ex',
  marked: 'elixir/marked.ex',
  expected: [
    '1 module Shop > Cart',
    '3 function Shop.Cart > größe',
    '4 function Shop.Cart > größe',
    '5 function Shop.Cart > empty?',
    '6 function Shop.Cart > add',
    '10 function Shop.Cart > size',
    '11 macro Shop.Cart > is_cart',
    '12 function Shop.Cart > <~>',
    '13 macro Shop.Cart > __using__',
    '15 function Shop.Cart > injected (local)',
    '20 function Shop.Cart > sometimes',
    '22 module Shop.Cart > Item',
    '23 function Shop.Cart.Item > price',
    '25 implementation String > Chars',
    '26 function String.Chars.Shop.Cart > to_string',
    '29 protocol Size',
    '30 function Size > size',
    '32 implementation Size',
    '33 function Size.Map > size',
  ],
  tags: {
    größe: ['when clause'],
    'empty?': ['not public'],
    add: ['multi-line signature'],
    '<~>': ['operator'],
    injected: ['quoted'],
    Cart: ['qualified name'],
  },
  topLevel: ['Cart', 'größe', 'größe', 'empty?', 'add', 'size', 'is_cart', '<~>', '__using__', 'Size', 'size', 'Size', 'size'],
  broken: 'defmodule A do\n  def f( do\nend\n',
  version: /^1\./,
  missing: elixir({ command: 'no-such-elixir' }),
  more: {
    'specs.ex': {
      source: 'defmodule A do\n  @type t :: map\n  @callback run(a) :: a when a: t\n  @spec f() :: t\nend\n',
      expected: ['1 module A'],
      debatable: ['2 function A > t', '3 function A > run'],
    },
    'never_run.exs': {
      source: 'System.halt(3)\ndefmodule :erl_name do\n  def f, do: 1\nend\n',
      expected: ['2 module erl_name', '3 function erl_name > f'],
    },
    'latin1.ex': { source: Buffer.from('# é\n', 'latin1'), expected: 'rejected' },
  },
})
