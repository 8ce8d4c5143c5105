import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 180_000, isolate: false } },
      { test: { name: 'e2e', include: ['test/**/*.test.ts'], testTimeout: 180_000 } },
    ],
  },
})
