import { serveBytes } from '../serve.js'
import { parseRust } from './parse.js'

const [rustc = 'rustc'] = process.argv.slice(2)

await serveBytes((bytes) => parseRust(rustc, bytes))
