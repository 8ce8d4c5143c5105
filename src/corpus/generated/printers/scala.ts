import { pascal } from '../names.js'
import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer } from '../printer.js'
import { classPath } from '../program.js'
import { jvmImports, packageOf } from './java.js'

export const scala: Printer = {
  style: 'camel',
  has: ['classes', 'nested classes', 'nested functions', 'overloads', 'namespaces', 'private', 'unicode'],
  indent: '  ',
  path: (module) => `src/${[...packageOf(module), pascal(module.name)].join('/')}.scala`,
  file: (module, imports) => ({
    head: [`package ${packageOf(module).join('.')}`, ...imports.flatMap((each) => jvmImports(each))],
    wrappers: [[pascal(module.name), [`object ${pascal(module.name)} {`, '}']]],
  }),
  // A class inside a class would belong to each instance of it.
  class: ({ name, members }) => [`${members.some(({ is }) => is === 'class') ? 'object' : 'class'} ${name} {`, '}'],
  callable: ({ name, hidden, wide }) => [
    `${hidden ? 'private ' : ''}def ${name}(n: Int${wide ? ', unused: Int' : ''}): Int = {`,
    '}',
  ],
  instance: (variable, type) => `val ${variable} = new ${classPath(type).join('.')}()`,
  callee: dotted('this', ({ name }) => pascal(name)),
  body: { ...bodyWith('var sum =', IF_PARENS), leaf: (weight) => `n + ${weight}`, finish: 'sum' },
  comment: BLOCK_COMMENT,
  text: { open: 'val note = """', close: '"""' },
}
