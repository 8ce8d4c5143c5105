import type { Drafts } from './trap.js'

const greet = (word: string) => `def greet$():\n    return "${word}"\n`
const runs = (name: string, from: string, call: string) => `from ${from} import ${name}\n\n\ndef run$():\n    return ${call}\n`
const saver = (name: string) => `class ${name}$:\n    def save$(self):\n        return "${name}"\n`
const kid = (base: string) => `from .${base.toLowerCase()} import ${base}$\n\n\nclass Kid$(${base}$):\n    pass\n`
const other = 'def other$():\n    return "other"\n'

const greets = { caller: 'app.py', callee: 'greet$' }
const saves = { caller: 'app.py', callee: 'save$' }
const isPackage = { '__init__.py': '' }

export const python: Drafts = {
  barrel: {
    ...greets,
    before: {
      ...isPackage,
      'app.py': runs('greet$', '.lib', 'greet$()'),
      'lib/__init__.py': 'from .first import greet$\n',
      'lib/first.py': greet('first'),
      'lib/second.py': greet('second'),
    },
    after: { 'lib/__init__.py': 'from .second import greet$\n' },
  },
  swap: {
    ...saves,
    before: {
      ...isPackage,
      'app.py': runs('Second$', '.stores', 'Second$().save$()'),
      'stores.py': `${saver('First')}\n\n${saver('Second')}`,
    },
    after: { 'stores.py': `${saver('Second')}\n\n${saver('First')}` },
  },
  base: {
    ...saves,
    before: {
      ...isPackage,
      'app.py': 'from .kid import Kid$\n\n\ndef run$(kid: Kid$):\n    return kid.save$()\n',
      'kid.py': kid('First'),
      'first.py': saver('First'),
      'second.py': saver('Second'),
    },
    after: { 'kid.py': kid('Second') },
  },
  'new-export': {
    ...greets,
    before: { ...isPackage, 'app.py': runs('greet$', '.first', 'greet$()'), 'first.py': other },
    after: { 'first.py': `${other}\n\n${greet('first')}` },
  },
  namesake: {
    ...greets,
    before: { ...isPackage, 'app.py': runs('greet$', '.second', 'greet$()'), 'second.py': greet('second') },
    after: { 'first.py': greet('first') },
  },
}
