import type * as Ast from 'dockerfile-ast'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

type Named = [name: string, range: { start: { line: number } }]

const KINDS: Record<string, string> = { FROM: 'stage', ARG: 'arg', ENV: 'env', LABEL: 'label', EXPOSE: 'port' }

export function dockerfileParser(ast: typeof Ast): InProcess['parse'] {
  return ({ source }) => {
    const found: ReferenceDefinition[] = []
    let stage: Ast.From | undefined
    for (const written of ast.DockerfileParser.parse(source).getInstructions()) {
      if (written instanceof ast.From) stage = written
      const instruction = (written instanceof ast.Onbuild && written.getTriggerInstruction()) || written
      const firstLine = written.getRange().start.line
      const problem = problemWith(ast, instruction, stage)
      if (problem) return { error: `line ${firstLine + 1}: ${problem}` }
      const kind = KINDS[instruction.getKeyword()]
      if (!kind) continue
      for (const [index, [name, { start }]] of namesIn(ast, instruction).entries()) {
        found.push({
          name,
          kind,
          owner: (written !== stage && stage?.getBuildStage()) || undefined,
          line: start.line + 1,
          depth: 0,
          conditional: instruction !== written,
          tags: tagsOf({ 'not first in its instruction': index > 0, 'continued line': start.line > firstLine }),
        })
      }
    }
    return found
  }
}

// The parser serves an editor and accepts anything. These are the errors that `docker build` stops at before it builds.
function problemWith(ast: typeof Ast, instruction: Ast.Instruction, stage: Ast.From | undefined): string | undefined {
  const keyword = instruction.getKeyword()
  const words = instruction.getArguments().map((word) => word.getValue())
  if (!(keyword in ast.Keyword)) return `unknown instruction ${instruction.getInstruction()}`
  if (!stage && keyword !== 'ARG') return `${keyword} comes before any FROM`
  if (keyword === 'FROM' && words.length !== 1 && !(words.length === 3 && words[1]?.toUpperCase() === 'AS')) {
    return 'FROM takes an image, and then perhaps AS and a name'
  }
  if (keyword in KINDS && words.length === 0) return `${keyword} takes at least one argument`
  if (instruction instanceof ast.Env || instruction instanceof ast.Label) {
    if (instruction.getProperties().some((property) => property.getValue() === null))
      return `${keyword} takes a value for each name`
  }
  return undefined
}

function namesIn(ast: typeof Ast, instruction: Ast.Instruction): Named[] {
  if (instruction instanceof ast.From) {
    const [name, range] = [instruction.getBuildStage(), instruction.getBuildStageRange()]
    return name && range ? [[name, range]] : []
  }
  // Its properties stop at the first name, though BuildKit takes several.
  if (instruction instanceof ast.Arg) {
    const words = instruction
      .getPropertyArguments()
      .map((word): Named => [word.getValue().replace(/=.*/s, '').trim(), word.getRange()])
    return words.filter(([name]) => name)
  }
  const names: Named[] =
    instruction instanceof ast.PropertyInstruction
      ? instruction.getProperties().map((property) => [property.getName(), property.getNameRange()])
      : instruction.getArguments().map((port) => [port.getValue(), port.getRange()])
  return names.map(([name, range]): Named => [name.replace(/^(["'])(.*)\1$/, '$2'), range]).filter(([name]) => name)
}
