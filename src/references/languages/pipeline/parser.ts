import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type * as Json from '@actions/workflow-parser/templates/json-object-reader'
import type * as Schema from '@actions/workflow-parser/templates/schema/index'
import type * as Context from '@actions/workflow-parser/templates/template-context'
import type * as Reader from '@actions/workflow-parser/templates/template-reader'
import type * as Trace from '@actions/workflow-parser/templates/trace-writer'
import type * as Yaml from '@actions/workflow-parser/workflows/yaml-object-reader'
import type { Peer } from '../../../system/packages/peer.js'
import type { InProcess } from '../../contract.js'
import { actionDefinitions, workflowDefinitions } from './definitions.js'

/** The package's main entry imports JSON in a way that only bundlers accept, so this drives the reader beneath it. */
export async function pipelineParser(peer: Peer): Promise<InProcess['parse']> {
  const { readTemplate } = await peer.load<typeof Reader>('/templates/template-reader')
  const { TemplateContext, TemplateValidationErrors } = await peer.load<typeof Context>('/templates/template-context')
  const { TemplateSchema } = await peer.load<typeof Schema>('/templates/schema/index')
  const { JSONObjectReader } = await peer.load<typeof Json>('/templates/json-object-reader')
  const { NoOperationTraceWriter } = await peer.load<typeof Trace>('/templates/trace-writer')
  const { YamlObjectReader } = await peer.load<typeof Yaml>('/workflows/yaml-object-reader')
  const schemaOf = (name: string) =>
    TemplateSchema.load(new JSONObjectReader(undefined, readFileSync(join(peer.folder, 'dist', `${name}-v1.0.min.json`), 'utf8')))
  const workflow = { schema: schemaOf('workflow'), root: 'workflow-root', list: workflowDefinitions }
  const action = { schema: schemaOf('action'), root: 'action-root', list: actionDefinitions }

  return ({ path, source }) => {
    if (!/^[ \t]*[^#\s]/m.test(source)) return []
    const isAction = /(^|\/)action\.ya?ml$/.test(path) && !/(^|\/)\.github\/workflows\/[^/]+$/.test(path)
    const { schema, root, list } = isAction ? action : workflow
    const context = new TemplateContext(new TemplateValidationErrors(), schema, new NoOperationTraceWriter())
    const file = context.getFileId(path)
    const reader = new YamlObjectReader(file, source)
    if (reader.errors[0]) return { error: reader.errors[0].message }
    const document = readTemplate(context, root, reader, file)
    const [problem] = context.errors.getErrors()
    return problem ? { error: problem.message } : list(document, source.split('\n'))
  }
}
