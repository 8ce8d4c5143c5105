import { conformance } from '../../../../test/support/conformance.js'
import { pipeline } from './reference.js'

const job = 'jobs:\n  a:\n    runs-on: x\n    steps:\n      - run: x\n'

conformance('GitHub Actions', pipeline(), {
  fixture: 'pipeline/every_kind.yml',
  path: '.github/workflows/ci.yml',
  expected: [
    '1 workflow Größe',
    '3 trigger push',
    '4 trigger workflow_call',
    '6 input workflow_call > target',
    '8 secret workflow_call > token',
    '10 job build',
    '13 output build > digest',
    '16 step build > pack',
    `20 step build > Test on \${{ matrix.os }}`,
    '21 job deploy',
  ],
  kindsInSamples: ['action'],
  broken: 'on: push\njobs:\n  a:\n    runs-in: x\n',
  version: /^0\.3\./,
  missing: { peer: 'workflow-parser' },
  more: {
    '.github/workflows/one.yaml': { source: `on: push\n${job}`, expected: ['1 trigger push', '3 job a'] },
    '.github/workflows/list.yml': {
      source: `on: [push, fork]\n${job}`,
      expected: ['1 trigger push', '1 trigger fork', '3 job a'],
    },
    '.github/workflows/not-yaml.yml': { source: 'on: [push\n', expected: 'rejected' },
    'setup/action.yml': {
      source:
        'name: Set up\ndescription: x\ninputs:\n  version:\n    description: x\nruns:\n  using: composite\n  steps:\n    - name: Install\n      run: x\n      shell: bash\n',
      expected: ['1 action Set up', '4 input version', '9 step Install'],
    },
  },
})
