import type { Drafts } from './trap.js'

const file = (...parts: string[]) => ['package @;\n', ...parts].join('\n')
const type = (head: string, ...members: string[]) => `class ${head} {\n${members.join('\n')}}\n`
const method = (head: string, result: string) => `  ${head} {\n    return ${result};\n  }\n`
const greet = (word: string) => method('static String greet$()', `"${word}"`)
const saver = (name: string) => type(`${name}$`, method('String save$()', `"${name}"`))
const app = (parameter: string, call: string) => type('App$', method(`String run$(${parameter})`, call))
const other = method('static String other$()', '"other"')

const greets = { caller: 'App$.java', callee: 'greet$' }
const saves = { caller: 'App$.java', callee: 'save$' }

// Java has no re-exports, and no aliases for packages.
export const java: Drafts = {
  swap: {
    ...saves,
    before: {
      'App$.java': file(app('Second$ store', 'store.save$()')),
      'Stores$.java': file(saver('First'), saver('Second')),
    },
    after: { 'Stores$.java': file(saver('Second'), saver('First')) },
  },
  base: {
    ...saves,
    before: {
      'App$.java': file(app('Kid$ kid', 'kid.save$()')),
      'Kid$.java': file(type('Kid$ extends First$')),
      'First$.java': file(saver('First')),
      'Second$.java': file(saver('Second')),
    },
    after: { 'Kid$.java': file(type('Kid$ extends Second$')) },
  },
  'new-export': {
    ...greets,
    before: { 'App$.java': file(app('', 'First$.greet$()')), 'First$.java': file(type('First$', other)) },
    after: { 'First$.java': file(type('First$', other, greet('first'))) },
  },
  namesake: {
    ...greets,
    before: {
      'App$.java': file('import static @.Second$.greet$;\n', app('', 'greet$()')),
      'Second$.java': file(type('Second$', greet('second'))),
    },
    after: { 'First$.java': file(type('First$', greet('first'))) },
  },
}
