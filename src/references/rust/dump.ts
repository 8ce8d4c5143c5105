import { readFileSync } from 'node:fs'
import { serve } from '../serve.js'
import { parseRust } from './parse.js'

const [rustc = 'rustc'] = process.argv.slice(2)

await serve((path) => parseRust(rustc, readFileSync(path)))
