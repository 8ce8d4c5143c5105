import { pascal } from '../names.js'
import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer } from '../printer.js'
import { classPath, type Module, stepsTo } from '../program.js'

const packageOf = (module: Module) => [module.project, ...stepsTo(module)].join('.')

export const kotlin: Printer = {
  style: 'camel',
  has: ['classes', 'nested classes', 'nested functions', 'overloads', 'namespaces', 'private', 'unicode'],
  indent: '    ',
  path: (module) => `src/${packageOf(module).replaceAll('.', '/')}/${pascal(module.name)}.kt`,
  file: (own, imports) => ({
    head: [
      `package ${packageOf(own)}`,
      ...imports.flatMap(({ module, functions, classes }) =>
        [...classes, ...functions].map((name) => `import ${packageOf(module)}.${name}`),
      ),
    ],
  }),
  class: ({ name }) => [`class ${name} {`, '}'],
  callable: ({ name, hidden, wide }) => [
    `${hidden ? 'private ' : ''}fun ${name}(n: Int${wide ? ', unused: Int' : ''}): Int {`,
    '}',
  ],
  instance: (variable, type) => `val ${variable} = ${classPath(type).join('.')}()`,
  callee: dotted('this', packageOf),
  body: bodyWith('var sum =', IF_PARENS),
  comment: BLOCK_COMMENT,
  text: { open: 'val note = """', close: '"""' },
}
