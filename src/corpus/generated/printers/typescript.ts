import { ecmascript } from './javascript.js'

export const typescript = ecmascript({ extension: '.ts', inImports: '', signature: '(n: number): number' })
