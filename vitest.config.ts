import { defineConfig } from 'vitest/config'
import { recall } from 'vitest-recall/plugin'

// These start a real parser, compiler or tool.
const LANGUAGES = [
  'src/references/languages/**/*.test.ts',
  'src/corpus/generated/{references,programs}.test.ts',
  'src/tools/{ctags,tree-sitter,scip}/*.test.ts',
  'src/tools/lsp/servers.test.ts',
  'src/tracks/extraction/{golden,score/{cases,conventions,languages,reported}}.test.ts',
  'src/tracks/graph/cases.test.ts',
]

// These launch Vitest most often.
const SLOW = ['test/{changed,cli,environment,faults,graph,ide,release,reporter,resolution,snippets,watch}.test.ts']

const certificates = 'test/support/certificates.ts'
const inProcess = { testTimeout: 180_000, isolate: false, globalSetup: certificates }
const onTarball = { testTimeout: 180_000, hookTimeout: 180_000, globalSetup: [certificates, 'test/support/install.ts'] }

export default defineConfig({
  test: {
    // By default Vitest leaves one core free, which on two is half the machine.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], exclude: LANGUAGES, ...inProcess } },
      { test: { name: 'languages', include: LANGUAGES, ...inProcess } },
      { test: { name: 'e2e', include: ['test/**/*.test.ts'], exclude: SLOW, ...onTarball } },
      { test: { name: 'e2e-slow', include: SLOW, ...onTarball } },
      // A checkout with only Node passes, in CI too. `.ci/run` has every toolchain, and turns requireReference on.
      { plugins: [recall({ include: 'suites/*/*.recall.ts', requireReference: false })], test: { name: 'recall', include: [] } },
    ],
  },
})
