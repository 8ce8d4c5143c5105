import { pascal } from '../names.js'
import { BLOCK_COMMENT, type Printer } from '../printer.js'
import { isMethod, type Module, stepsTo } from '../program.js'

const namespaceOf = (module: Module) => [module.project, ...stepsTo(module)].map(pascal).join('\\')

export const php: Printer = {
  style: 'camel',
  has: ['classes', 'namespaces', 'unicode'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).join('/')}.php`,
  file: (own, imports) => ({
    head: [
      `<?php\n\nnamespace ${namespaceOf(own)};`,
      ...imports.flatMap(({ module, functions, classes }) => [
        `\nrequire_once __DIR__ . '/${stepsTo(module).join('/')}.php';`,
        ...classes.map((name) => `use ${namespaceOf(module)}\\${name};`),
        ...functions.map((name) => `use function ${namespaceOf(module)}\\${name};`),
      ]),
    ],
  }),
  class: ({ name }) => [`class ${name}\n{`, '}'],
  callable: (callable) => [`${isMethod(callable) ? 'public ' : ''}function ${callable.name}(int $n): int\n{`, '}'],
  instance: (variable, { name }) => `$${variable} = new ${name}();`,
  callee: ({ name, module }, form, variable) =>
    ({ bare: '', imported: '', qualified: `\\${namespaceOf(module)}\\`, self: '$this->', instance: `$${variable}->` })[form] +
    name,
  body: {
    leaf: (weight) => `return $n + ${weight};`,
    start: (weight) => `$sum = $n + ${weight};`,
    branch: ['if ($n > 0) {', '}'],
    add: (callee) => `$sum += ${callee}($n - 1);`,
    finish: 'return $sum;',
  },
  comment: BLOCK_COMMENT,
  text: { open: "$note = <<<'TEXT'", close: 'TEXT;' },
}
