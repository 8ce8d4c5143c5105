import { HASH_COMMENT, type Printer } from '../printer.js'
import { stepsTo } from '../program.js'

/** Bash. A function adds its result to the global `sum`, since it cannot return one. */
export const shell: Printer = {
  style: 'snake',
  has: ['nested functions'],
  endings: ['-all'],
  indent: '  ',
  path: (module) => `${stepsTo(module).join('/')}.sh`,
  file: (_, imports) => ({
    head: ['#!/usr/bin/env bash', ...imports.map(({ module }) => `source ./${stepsTo(module).join('/')}.sh`)],
  }),
  callable: ({ name, weight }) => [weight % 2 === 0 ? `${name}() {` : `function ${name} {`, '}'],
  callee: ({ name }) => name,
  body: {
    leaf: (weight) => `sum=$((sum + $1 + ${weight}))`,
    start: (weight) => `sum=$((sum + $1 + ${weight}))`,
    branch: ['if [ "$1" -gt 0 ]; then', 'fi'],
    add: (callee) => `${callee} $(($1 - 1))`,
    finish: 'return 0',
  },
  comment: HASH_COMMENT,
  text: { open: ": '", close: "'" },
  runProgram: (name) => `command ${name} "$1" 2>/dev/null`,
}
