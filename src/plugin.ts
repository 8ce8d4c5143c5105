export type { RecallOptions } from './vitest/options.js'
export { recall } from './vitest/plugin.js'
