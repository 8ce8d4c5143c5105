import { bodyWith, dotted, IF_PARENS, type Printer } from '../printer.js'
import { type Callable, classPath, formOf, stepsTo } from '../program.js'

export const zig: Printer = {
  style: 'camel',
  has: ['classes', 'nested classes', 'namespaces', 'private'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).join('/')}.zig`,
  file: (_, imports) => ({
    head: imports.map(({ module }) => `const ${module.name} = @import("${stepsTo(module).join('/')}.zig");`),
  }),
  class: ({ name }) => [`pub const ${name} = struct {`, '};'],
  callable: (callable) => [`${callable.hidden ? '' : 'pub '}fn ${callable.name}(${receiver(callable)}n: i32) i32 {`, '}'],
  instance: (variable, type, from) =>
    `const ${variable} = ${type.module === from ? '' : `${type.module.name}.`}${classPath(type).join('.')}{};`,
  callee: dotted('self', ({ name }) => name, false),
  body: bodyWith('var sum: i32 =', IF_PARENS, ';'),
  comment: { line: (text) => `// ${text}` },
  text: { open: '_ =', line: (text) => `    \\\\${text}`, close: ';' },
}

// An unused parameter is an error in Zig.
function receiver(callable: Callable): string {
  if (!callable.parent) return ''
  return `${callable.calls.some(({ to }) => formOf(callable, to) === 'self') ? 'self' : '_'}: ${callable.parent.name}, `
}
