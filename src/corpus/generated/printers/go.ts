import { BLOCK_COMMENT, bodyWith, dotted, IF_BARE, type Printer } from '../printer.js'
import { stepsTo } from '../program.js'

export const go: Printer = {
  style: 'pascal',
  has: ['classes', 'namespaces', 'unicode'],
  indent: '\t',
  path: (module) => `${stepsTo(module).join('/')}/${module.name}.go`,
  file: ({ name, project }, imports) => ({
    head: [`package ${name}`, ...imports.map(({ module }) => `\nimport "example.com/${project}/${stepsTo(module).join('/')}"`)],
  }),
  class: ({ name }) => [`type ${name} struct{}\n`],
  callable: ({ name, parent }) => [`func ${parent ? `(r *${parent.name}) ` : ''}${name}(n int) int {`, '}'],
  instance: (variable, { name, module }, from) => `${variable} := &${module === from ? '' : `${module.name}.`}${name}{}`,
  callee: dotted('r', ({ name }) => name, false),
  body: bodyWith('sum :=', IF_BARE),
  comment: BLOCK_COMMENT,
  text: { open: '_ = `', close: '`' },
  extras: (_, project) => ({ 'go.mod': `module example.com/${project}\n\ngo 1.19\n` }),
}
