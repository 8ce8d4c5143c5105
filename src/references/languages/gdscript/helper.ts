import { serveText } from '../../serve.js'
import { parseGdscript } from './definitions.js'

const { default: analyzer } = (await import(process.argv[2] ?? '')) as { default: typeof import('@gdscript-analyzer/core') }

await serveText((source) => parseGdscript(new analyzer.AnalysisHandle(), source))
