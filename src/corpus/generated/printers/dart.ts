import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer, when } from '../printer.js'
import { stepsTo } from '../program.js'

export const dart: Printer = {
  style: 'camel',
  has: ['classes', 'nested functions', 'namespaces'],
  endings: ['$'],
  indent: '  ',
  path: (module) => `lib/${stepsTo(module).join('/')}.dart`,
  file: (_, imports) => ({
    head: imports.flatMap(({ module, functions, classes, qualified }) => {
      const names = [...functions, ...classes].join(', ')
      const start = `import '${stepsTo(module).join('/')}.dart'`
      return [...when(names, `${start} show ${names};`), ...when(qualified, `${start} as ${module.name};`)]
    }),
  }),
  class: ({ name }) => [`class ${name} {`, '}'],
  callable: ({ name }) => [`int ${name}(int n) {`, '}'],
  instance: (variable, { name }) => `final ${variable} = ${name}();`,
  callee: dotted('this', ({ name }) => name),
  body: bodyWith('var sum =', IF_PARENS, ';'),
  comment: BLOCK_COMMENT,
  text: { open: "const note = r'''", close: "''';" },
}
