// Shows each file to the analysis server as unsaved text in an empty folder. So the server never reads the corpus's
// analysis options, which can exclude files and load plugins.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { messageOf } from '../../../model/errors.js'
import { validate } from '../../../model/validate.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import type { Parsed } from '../../contract.js'
import { serveText } from '../../serve.js'
import { dartDefinitions } from './definitions.js'
import { startServer } from './server.js'

const errorsSchema = z.object({
  errors: z.array(z.object({ type: z.string(), message: z.string(), location: z.object({ startLine: z.int() }) })),
})

const folder = temporaryFolder()
const root = join(folder.path, 'project')
mkdirSync(root)
const server = await startServer(process.argv[2] ?? 'dart', join(folder.path, 'cache'))
let files = 0
let lastFile: string | undefined

try {
  await server.request('analysis.setAnalysisRoots', { included: [root], excluded: [] })
  await serveText(parse)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
} finally {
  await server.close()
  folder.remove()
}

async function parse(source: string): Promise<Parsed> {
  // An `// ignore:` comment would hide a syntax error.
  const content = source.replace(/(?<=\/\/ *)ignore(?=(_for_file)?:)/g, 'IGNORE')
  // Events repeat, so only a new name tells this file's outline from the last one's.
  const file = join(root, `file${++files}.dart`)
  // Sent together, these three requests share one analysis. With a wait between them, each has its own.
  const removal = lastFile ? { [lastFile]: { type: 'remove' } } : {}
  lastFile = file
  server.send('analysis.updateContent', { files: { ...removal, [file]: { type: 'add', content } } })
  server.send('analysis.setSubscriptions', { subscriptions: { OUTLINE: [file] } })
  const { errors } = validate(errorsSchema, await server.request('analysis.getErrors', { file }), "The analysis server's errors")
  const outline = await server.outline(file)
  // With no imports to be found, errors of other types are everywhere.
  const problem = errors.find(({ type }) => type === 'SYNTACTIC_ERROR')
  return problem ? { error: `line ${problem.location.startLine}: ${problem.message}` } : dartDefinitions(outline, content)
}
