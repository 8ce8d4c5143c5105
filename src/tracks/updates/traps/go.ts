import type { Drafts } from './trap.js'

const file = (name: string, ...parts: string[]) => [`package ${name}\n`, ...parts].join('\n')
const imports = (folder: string) => `import "example.com/traps/go/@/${folder}"\n`
const func = (head: string, result: string) => `func ${head} string {\n\treturn ${result}\n}\n`
const greet = (word: string) => func('Greet$()', `"${word}"`)
const saver = (name: string) => `type ${name}$ struct{}\n\n${func(`(s ${name}$) Save$()`, `"${name}"`)}`
const barrel = (target: string) => file('lib', imports(target), `type Store$ = ${target}.Store$\n`)
const kid = (base: string) => file('@', `type Kid$ struct {\n\t${base}$\n}\n`)
const other = func('Other$()', '"other"')

const goMod = (target: string) =>
  `module example.com/traps\n\ngo 1.21\n\nrequire example.com/greeter v0.0.0\n\nreplace example.com/greeter => ./go/alias/${target}\n`
const greeterMod = 'module example.com/greeter\n\ngo 1.21\n'

const greets = { caller: 'app.go', callee: 'Greet$' }
const saves = { caller: 'app.go', callee: 'Save$' }

export const go: Drafts = {
  barrel: {
    ...saves,
    before: {
      'app.go': file('@', imports('lib'), func('Run$(store lib.Store$)', 'store.Save$()')),
      'lib/lib.go': barrel('first'),
      'first/first.go': file('first', saver('Store')),
      'second/second.go': file('second', saver('Store')),
    },
    after: { 'lib/lib.go': barrel('second') },
  },
  alias: {
    ...greets,
    before: {
      '/go.mod': goMod('first'),
      'app.go': file('@', 'import "example.com/greeter"\n', func('Run$()', 'greeter.Greet$()')),
      'first/go.mod': greeterMod,
      'first/greeter.go': file('greeter', greet('first')),
      'second/go.mod': greeterMod,
      'second/greeter.go': file('greeter', greet('second')),
    },
    after: { '/go.mod': goMod('second') },
  },
  swap: {
    ...saves,
    before: {
      'app.go': file('@', func('Run$(store Second$)', 'store.Save$()')),
      'stores.go': file('@', saver('First'), saver('Second')),
    },
    after: { 'stores.go': file('@', saver('Second'), saver('First')) },
  },
  base: {
    ...saves,
    before: {
      'app.go': file('@', func('Run$(kid Kid$)', 'kid.Save$()')),
      'kid.go': kid('First'),
      'first.go': file('@', saver('First')),
      'second.go': file('@', saver('Second')),
    },
    after: { 'kid.go': kid('Second') },
  },
  'new-export': {
    ...greets,
    before: { 'app.go': file('@', imports('first'), func('Run$()', 'first.Greet$()')), 'first/first.go': file('first', other) },
    after: { 'first/first.go': file('first', other, greet('first')) },
  },
  namesake: {
    ...greets,
    before: {
      'app.go': file('@', imports('second'), func('Run$()', 'second.Greet$()')),
      'second/second.go': file('second', greet('second')),
    },
    after: { 'first/first.go': file('first', greet('first')) },
  },
}
