import { BLOCK_COMMENT, bodyWith, IF_PARENS, type Printer } from '../printer.js'
import { type Import, type Module, stepsTo } from '../program.js'

export const c: Printer = {
  style: 'snake',
  has: ['private', 'unicode'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).join('/')}.c`,
  file: (module, imports) => ({ head: includes(module, imports, 'h') }),
  callable: ({ name, hidden }) => [`${hidden ? 'static ' : ''}int ${name}(int n) {`, '}'],
  callee: ({ name }) => name,
  body: bodyWith('int sum =', IF_PARENS, ';'),
  comment: BLOCK_COMMENT,
  text: { open: '(void)', line: (text) => `    "${text}\\n"`, close: ';' },
  header: {
    path: (module) => `src/${stepsTo(module).join('/')}.h`,
    file: () => ({ head: [] }),
    declare: ({ name }) => `int ${name}(int n);`,
  },
}

/** Only the project's own headers, by relative paths, so that a compiler needs no flags. */
export function includes(own: Module, imports: Import[], extension: string): string[] {
  return [own.name, ...imports.map(({ module }) => stepsTo(module).join('/'))].map((path) => `#include "${path}.${extension}"`)
}
