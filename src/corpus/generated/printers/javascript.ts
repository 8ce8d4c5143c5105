import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer, when } from '../printer.js'
import { isLocal, isMethod, stepsTo } from '../program.js'

export const javascript: Printer = {
  ...ecmascript({ extension: '.js', inImports: '.js', signature: '(n)' }),
  extras: (_, project) => ({ 'package.json': `{ "name": "${project}", "private": true, "type": "module" }\n` }),
}

export function ecmascript({
  extension,
  inImports,
  signature,
}: Record<'extension' | 'inImports' | 'signature', string>): Printer {
  return {
    style: 'camel',
    has: ['classes', 'nested functions', 'namespaces', 'private', 'unicode'],
    endings: ['$'],
    indent: '  ',
    path: (module) => `src/${stepsTo(module).join('/')}${extension}`,
    file: (_, imports) => ({
      head: imports.flatMap(({ module, functions, classes, qualified }) => {
        const names = [...functions, ...classes].join(', ')
        const from = `from './${stepsTo(module).join('/')}${inImports}';`
        return [...when(names, `import { ${names} } ${from}`), ...when(qualified, `import * as ${module.name} ${from}`)]
      }),
    }),
    class: ({ name }) => [`export class ${name} {`, '}'],
    callable(callable) {
      const keywords = isMethod(callable) ? '' : callable.hidden || isLocal(callable) ? 'function ' : 'export function '
      return [`${keywords}${callable.name}${signature} {`, '}']
    },
    instance: (variable, { name }) => `const ${variable} = new ${name}();`,
    callee: dotted('this', ({ name }) => name),
    body: bodyWith('let sum =', IF_PARENS, ';'),
    comment: BLOCK_COMMENT,
    text: { open: 'void `', close: '`;' },
  }
}
