import { BLOCK_COMMENT, bodyWith, type Frame, IF_PARENS, type Printer } from '../printer.js'
import { type Callable, classPath, type Module, stepsTo } from '../program.js'
import { includes } from './c.js'

const parameters = ({ wide }: Callable) => (wide ? '(int n, int)' : '(int n)')
const namespace = ({ name }: Module): Frame['wrappers'] => [[name, [`namespace ${name} {`, '}']]]

/** A class stands in the header, and its methods are defined out of line. */
export const cpp: Printer = {
  style: 'snake',
  has: ['classes', 'nested classes', 'overloads', 'namespaces', 'private', 'unicode'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).join('/')}.cpp`,
  file: (own, imports) => ({
    head: [
      ...includes(own, imports, 'hpp'),
      ...imports.flatMap(({ module, functions, classes }) =>
        [...classes, ...functions].map((name) => `using ${module.name}::${name};`),
      ),
    ],
    wrappers: namespace(own),
  }),
  callable(callable) {
    const name = [...classPath(callable.parent), callable.name].join('::')
    return [`${callable.hidden ? 'static ' : ''}int ${name}${parameters(callable)} {`, '}']
  },
  constructsImplicitly: true,
  instance: (variable, type) => `${classPath(type).join('::')} ${variable};`,
  callee: ({ name, module }, form, variable) =>
    ({ bare: '', imported: '', qualified: `${module.name}::`, self: 'this->', instance: `${variable}.` })[form] + name,
  body: bodyWith('int sum =', IF_PARENS, ';'),
  comment: BLOCK_COMMENT,
  text: { open: '(void)R"text(', close: ')text";' },
  header: {
    path: (module) => `src/${stepsTo(module).join('/')}.hpp`,
    file: (module) => ({ head: [], wrappers: namespace(module) }),
    class: ({ name }) => [`class ${name} {\npublic:`, '};'],
    declare: (callable) => `int ${callable.name}${parameters(callable)};`,
  },
}
