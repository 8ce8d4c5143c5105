import { bodyWith, type Printer } from '../printer.js'
import { type Callable, isLocal, stepsTo } from '../program.js'

const isPrivate = (callable: Callable) => callable.hidden || isLocal(callable)

export const lua: Printer = {
  style: 'snake',
  has: ['classes', 'nested functions', 'namespaces', 'private'],
  indent: '  ',
  path: (module) => `${stepsTo(module).join('/')}.lua`,
  file: (_, imports) => ({
    head: imports.map(({ module }) => `local ${module.name} = require("${stepsTo(module).join('.')}")`),
    wrappers: [['M', ['local M = {}\n']]],
    foot: '\nreturn M',
  }),
  class: ({ name }) => [`local ${name} = {}\n${name}.__index = ${name}\nM.${name} = ${name}\n`],
  callable(callable) {
    const { name, parent } = callable
    return [isPrivate(callable) ? `local function ${name}(n)` : `function ${parent ? `${parent.name}:` : 'M.'}${name}(n)`, 'end']
  },
  constructsImplicitly: true,
  instance: (variable, { name, module }, from) =>
    `local ${variable} = setmetatable({}, ${module === from ? '' : `${module.name}.`}${name})`,
  callee(to, form, variable) {
    const other = `${to.module.name}.`
    return (
      { bare: isPrivate(to) ? '' : 'M.', imported: other, qualified: other, self: 'self:', instance: `${variable}:` }[form] +
      to.name
    )
  },
  body: { ...bodyWith('local sum =', ['if n > 0 then', 'end']), add: (callee) => `sum = sum + ${callee}(n - 1)` },
  comment: { open: '--[[', close: ']]' },
  text: { open: 'local _ = [[', close: ']]' },
}
