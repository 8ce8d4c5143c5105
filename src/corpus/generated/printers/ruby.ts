import { pascal } from '../names.js'
import { bodyWith, dotted, HASH_COMMENT, type Printer } from '../printer.js'
import { classPath, isMethod, stepsTo } from '../program.js'

export const ruby: Printer = {
  style: 'snake',
  has: ['classes', 'nested classes', 'namespaces', 'unicode'],
  endings: ['?', '!'],
  indent: '  ',
  path: (module) => `lib/${stepsTo(module).join('/')}.rb`,
  file: ({ name }, imports) => ({
    head: imports.map(({ module }) => `require_relative '${stepsTo(module).join('/')}'`),
    wrappers: [[pascal(name), [`module ${pascal(name)}`, 'end']]],
  }),
  class: ({ name }) => [`class ${name}`, 'end'],
  callable: (callable) => [`def ${isMethod(callable) ? '' : 'self.'}${callable.name}(n)`, 'end'],
  instance: (variable, type, from) =>
    `${variable} = ${[...(type.module === from ? [] : [pascal(type.module.name)]), ...classPath(type)].join('::')}.new`,
  callee: dotted('self', ({ name }) => pascal(name), false),
  body: { ...bodyWith('sum =', ['if n > 0', 'end']), leaf: (weight) => `n + ${weight}`, finish: 'sum' },
  comment: HASH_COMMENT,
  text: { open: '_note = <<~TEXT', close: 'TEXT' },
}
