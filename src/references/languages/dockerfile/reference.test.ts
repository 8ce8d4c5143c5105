import { expect, test } from 'vitest'
import { conformance, parseFiles } from '../../../../test/support/conformance.js'
import { dockerfile } from './reference.js'

conformance('Dockerfile', dockerfile(), {
  fixture: 'dockerfile/Dockerfile',
  expected: [
    '2 arg BASE',
    '3 stage build-env',
    '4 env build-env > HOME',
    '6 env build-env > größe',
    '7 env build-env > LEGACY',
    '12 arg ONE',
    '12 arg TWO',
    '13 label org.example.vendor',
    '14 port 80',
    '14 port 53/udp',
    '15 arg LATER',
  ],
  tags: { größe: ['continued line', 'not first in its instruction'], HOME: [] },
  broken: 'FROM scratch\nCOPPY a b\n',
  version: /^0\.7\./,
  missing: { peer: 'dockerfile-ast' },
  more: {
    'Dockerfile.no-image': { source: 'FROM\n', expected: 'rejected' },
    'no-stage.Dockerfile': { source: 'ENV A=1\n', expected: 'rejected' },
    'no-value.dockerfile': { source: 'FROM scratch\nENV A\n', expected: 'rejected' },
    'empty-value.dockerfile': { source: 'FROM scratch\nENV A= B=""\n', expected: ['2 env A', '2 env B'] },
    Containerfile: { source: '# escape=`\nFROM scratch\nENV A=C:\\ `\n  B=2\n', expected: ['3 env A', '4 env B'] },
  },
})

test("a Dockerfile's own ignore list is not read", async () => {
  const { results } = await parseFiles(dockerfile(), { 'Dockerfile.dev': 'FROM a\n', 'Dockerfile.dev.dockerignore': '*\n' })
  expect([...results.keys()]).toEqual(['Dockerfile.dev'])
})
