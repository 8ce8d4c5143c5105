import { conformance } from '../../../test/support/conformance.js'
import { ruby } from './reference.js'

const options = {
  fixture: 'ruby/every_kind.rb',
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
  broken: 'class Broken\n  def open(\nend\n',
  version: /^\d\.\d+\.\d+/,
}

conformance('Ripper', ruby({ embedded: false }), { ...options, missing: ruby({ command: 'no-such-ruby' }) })
conformance('Prism', ruby({ embedded: true }), options)
