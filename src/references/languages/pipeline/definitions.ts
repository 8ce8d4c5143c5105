import type { MappingToken, SequenceToken, TemplateToken } from '@actions/workflow-parser/templates/tokens/index'
import type { ReferenceDefinition } from '../../../model/definition.js'

type Token = TemplateToken | undefined

export function workflowDefinitions(workflow: Token, lines: string[]): ReferenceDefinition[] {
  const on = get(workflow, 'on')
  const triggers = isMapping(on) ? keys(on) : isSequence(on) ? [...on] : [on]
  return [
    ...define('workflow', [get(workflow, 'name')], lines),
    ...define('trigger', triggers, lines),
    ...pairs(on).flatMap(({ key, value }) => parameters(value, lines, key.toString())),
    ...pairs(get(workflow, 'jobs')).flatMap(({ key, value }) => [
      ...define('job', [key], lines),
      ...parameters(value, lines, key.toString()).filter(({ kind }) => kind === 'output'),
      ...steps(value, lines, key.toString()),
    ]),
  ]
}

export function actionDefinitions(action: Token, lines: string[]): ReferenceDefinition[] {
  return [...define('action', [get(action, 'name')], lines), ...parameters(action, lines), ...steps(get(action, 'runs'), lines)]
}

function parameters(holder: Token, lines: string[], owner?: string): ReferenceDefinition[] {
  return ['input', 'output', 'secret'].flatMap((kind) => define(kind, keys(get(holder, `${kind}s`)), lines, owner))
}

// A step goes by its name, or else by its id. One with neither defines nothing.
function steps(holder: Token, lines: string[], owner?: string): ReferenceDefinition[] {
  const list = get(holder, 'steps')
  const names = isSequence(list) ? [...list].map((step) => get(step, 'name') ?? get(step, 'id')) : []
  return define('step', names, lines, owner)
}

function define(kind: string, tokens: Token[], lines: string[], owner?: string): ReferenceDefinition[] {
  return tokens.flatMap((token) => {
    const name = token?.isScalar && textOf(token, lines).trim()
    return name ? [{ name, kind, owner, line: token.range?.start.line, tags: token.isExpression ? ['expression'] : [] }] : []
  })
}

// The reader turns `Test ${{ matrix.os }}` into a call of format(), which is not what anyone would look for.
function textOf(token: TemplateToken, lines: string[]): string {
  if (!token.isExpression || !token.range) return token.toString()
  const { start, end } = token.range
  const written = lines
    .slice(start.line - 1, end.line)
    .map((line, index, all) =>
      line.slice(index === 0 ? start.column - 1 : 0, index === all.length - 1 ? end.column - 1 : undefined).trim(),
    )
  return written
    .join(' ')
    .replace(/^[|>][\d+-]* /, '')
    .replace(/^(["'])(.*)\1$/, (_, quote: string, text: string) => text.replaceAll(quote === '"' ? '\\"' : "''", quote))
}

function get(mapping: Token, name: string): Token {
  return pairs(mapping).find(({ key }) => key.toString() === name)?.value
}

function keys(mapping: Token): Token[] {
  return pairs(mapping).map(({ key }) => key)
}

function pairs(mapping: Token) {
  return isMapping(mapping) ? [...mapping] : []
}

function isMapping(token: Token): token is MappingToken {
  return token?.typeName() === 'MappingToken'
}

function isSequence(token: Token): token is SequenceToken {
  return token?.typeName() === 'SequenceToken'
}
