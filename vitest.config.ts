import { defineConfig } from 'vitest/config'
import { recall } from 'vitest-recall/plugin'

export default defineConfig({
  test: {
    // By default Vitest leaves one core free, which on two is half the machine.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 180_000, isolate: false } },
      {
        test: {
          name: 'e2e',
          include: ['test/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          globalSetup: 'test/support/install.ts',
        },
      },
      { plugins: [recall({ include: 'suites/*.recall.ts' })], test: { name: 'recall', include: [] } },
    ],
  },
})
