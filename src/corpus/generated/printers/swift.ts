import { pascal } from '../names.js'
import { BLOCK_COMMENT, bodyWith, IF_BARE, type Printer } from '../printer.js'
import { classPath, stepsTo } from '../program.js'

/** The files of a Swift module share one namespace, and import nothing from each other. */
export const swift: Printer = {
  style: 'camel',
  has: ['classes', 'nested classes', 'nested functions', 'overloads', 'private', 'unicode'],
  indent: '    ',
  path: (module) => `Sources/${[module.project, ...stepsTo(module)].map(pascal).join('/')}.swift`,
  file: () => ({ head: [] }),
  class: ({ name }) => [`class ${name} {`, '}'],
  callable: ({ name, hidden, wide }) => [
    `${hidden ? 'private ' : ''}func ${name}(_ n: Int${wide ? ', _ unused: Int' : ''}) -> Int {`,
    '}',
  ],
  instance: (variable, type) => `let ${variable} = ${classPath(type).join('.')}()`,
  callee: ({ name }, form, variable) => (form === 'self' ? `self.${name}` : form === 'instance' ? `${variable}.${name}` : name),
  body: bodyWith('var sum =', IF_BARE),
  comment: BLOCK_COMMENT,
  text: { open: '_ = """', close: '"""' },
}
