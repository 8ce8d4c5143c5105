import { pascal } from '../names.js'
import { HASH_COMMENT, type Printer, when } from '../printer.js'
import { classPath, stepsTo } from '../program.js'

/** A class is a nested module here, and has no instances. */
export const elixir: Printer = {
  style: 'snake',
  has: ['classes', 'nested classes', 'overloads', 'namespaces', 'private', 'unicode'],
  endings: ['?', '!'],
  indent: '  ',
  path: (module) => `lib/${stepsTo(module).join('/')}.ex`,
  file({ name }, imports) {
    const lines = imports.flatMap(({ module, functions }) =>
      when(functions.length, `  import ${pascal(module.name)}, only: [${functions.map((each) => `${each}: 1`).join(', ')}]`),
    )
    return { head: [], wrappers: [[pascal(name), [[`defmodule ${pascal(name)} do`, ...lines].join('\n'), 'end']]] }
  },
  class: ({ name }) => [`defmodule ${name} do`, 'end'],
  callable: ({ name, hidden, wide }) => [`${hidden ? 'defp' : 'def'} ${name}(n${wide ? ', _unused' : ''}) do`, 'end'],
  callee: ({ name, module, parent }, form) =>
    form === 'qualified' || form === 'instance' ? [pascal(module.name), ...classPath(parent), name].join('.') : name,
  body: {
    leaf: (weight) => `n + ${weight}`,
    start: (weight) => `sum = n + ${weight}`,
    branch: ['sum = if n > 0 do', '  sum\nelse\n  sum\nend'],
    add: (callee, wide) => `sum = sum + ${callee}(n - 1${wide ? ', 0' : ''})`,
    finish: 'sum',
  },
  comment: HASH_COMMENT,
  text: { open: '_note = """', close: '"""' },
}
