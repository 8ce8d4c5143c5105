import type { Project } from '../ecosystem.js'

const checksum = '0'.repeat(64)
const locked = (name: string, version: string, { app = name, needs = '' } = {}) =>
  `  "${app}": {:hex, :${name}, "${version}", "${checksum}", [:mix], [${needs}], "hexpm", "${checksum}"},`

export const hex: Project = {
  files: {
    'mix.exs': `defmodule SampleHex.MixProject do
  use Mix.Project

  def project do
    [app: :sample_hex, version: "1.0.0", elixir: "~> 1.15", deps: deps()]
  end

  defp deps do
    [
      {:jason, "1.4.1"},
      {:plug_crypto, "~> 2.0"},
      {:decimal, ">= 2.0.0 and < 3.0.0"},
      {:chatterbox, "~> 0.15", hex: :ts_chatterbox},
      {:nimble_options,
       "1.1.0", override: true},
      # {:poison, "~> 5.0"},
      {:mox, "~> 1.1", only: :test}
    ]
  end
end
`,
    'mix.lock': `%{
${locked('ts_chatterbox', '0.15.1', { app: 'chatterbox', needs: '{:hpack, "~> 0.3.0", [hex: :hpack_erl, repo: "hexpm", optional: false]}' })}
${locked('decimal', '2.1.1')}
${locked('hpack_erl', '0.3.0', { app: 'hpack' })}
${locked('jason', '1.4.1')}
${locked('mox', '1.1.0')}
${locked('nimble_options', '1.1.0')}
${locked('plug_crypto', '2.0.0')}
}
`,
  },
  required: [
    { name: 'jason', version: '1.4.1' },
    { name: 'plug_crypto', version: '2.0.0', trap: 'locked range' },
    { name: 'decimal', version: '2.1.1', trap: 'locked range' },
    { name: 'ts_chatterbox', version: '0.15.1', trap: 'alias' },
    { name: 'nimble_options', version: '1.1.0', trap: 'several lines' },
  ],
  optional: [
    { name: 'hpack_erl', version: '0.3.0', aliases: ['hpack'] },
    { name: 'mox', version: '1.1.0' },
  ],
  neutral: ['sample_hex', 'elixir'],
}
