import { pascal } from '../names.js'
import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer, when } from '../printer.js'
import { classPath, isLocal, stepsTo } from '../program.js'
import { modifiers } from './java.js'

export const csharp: Printer = {
  style: 'pascal',
  has: ['classes', 'nested classes', 'nested functions', 'overloads', 'namespaces', 'private', 'unicode'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).map(pascal).join('/')}.cs`,
  file: ({ name, project }, imports) => ({
    head: imports.flatMap(({ module, functions, classes }) =>
      when(functions.length + classes.length, `using static ${pascal(project)}.${pascal(module.name)};`),
    ),
    wrappers: [
      [pascal(project), [`namespace ${pascal(project)}\n{`, '}']],
      [pascal(name), [`public static class ${pascal(name)}\n{`, '}']],
    ],
  }),
  class: ({ name }) => [`public class ${name}\n{`, '}'],
  callable(callable) {
    const signature = `int ${callable.name}(int n${callable.wide ? ', int unused' : ''})\n{`
    return [isLocal(callable) ? signature : `${modifiers(callable)} ${signature}`, '}']
  },
  instance: (variable, type) => `var ${variable} = new ${classPath(type).join('.')}();`,
  callee: dotted('this', ({ name }) => pascal(name)),
  body: bodyWith('int sum =', IF_PARENS, ';'),
  comment: BLOCK_COMMENT,
  text: { open: '_ = @"', close: '";' },
}
