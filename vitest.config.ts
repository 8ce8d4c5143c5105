import { defineConfig } from 'vitest/config'
import { recall } from 'vitest-recall/plugin'

export default defineConfig({
  test: {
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
