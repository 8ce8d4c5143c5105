import { serveText } from '../../serve.js'
import { findCompiler } from '../typescript/compiler.js'
import { type Astro, parseAstro } from './definitions.js'

const [astroUrl = '', root = ''] = process.argv.slice(2)
const astro = (await import(astroUrl)) as Astro
const typescript = await findCompiler(root).load()

await serveText((source) => parseAstro(astro, typescript, source))
