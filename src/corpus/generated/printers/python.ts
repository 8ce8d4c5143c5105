import { bodyWith, dotted, HASH_COMMENT, type Printer, when } from '../printer.js'
import { classPath, isMethod, stepsTo } from '../program.js'

export const python: Printer = {
  style: 'snake',
  has: ['classes', 'nested classes', 'nested functions', 'namespaces', 'unicode'],
  indent: '    ',
  path: (module) => `${module.project}/${stepsTo(module).join('/')}.py`,
  file: (_, imports) => ({
    head: imports.flatMap(({ module, functions, classes, qualified }) => {
      const names = [...functions, ...classes].join(', ')
      return [
        ...when(names, `from .${stepsTo(module).join('.')} import ${names}`),
        ...when(qualified, `from .${module.folders.join('.')} import ${module.name}`),
      ]
    }),
  }),
  class: ({ name }) => [`class ${name}:`, ''],
  callable: (callable) => [`def ${callable.name}(${isMethod(callable) ? 'self, ' : ''}n):`, ''],
  instance: (variable, type) => `${variable} = ${classPath(type).join('.')}()`,
  callee: dotted('self', ({ name }) => name),
  body: bodyWith('sum =', ['if n > 0:', '']),
  comment: HASH_COMMENT,
  text: { open: '"""', close: '"""' },
  extras: (modules, project) =>
    Object.fromEntries(
      modules
        .flatMap(({ folders }) => [[], ...folders.map((_, index) => folders.slice(0, index + 1))])
        .map((folders) => [[project, ...folders, '__init__.py'].join('/'), '']),
    ),
}
