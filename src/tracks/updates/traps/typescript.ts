import type { Drafts } from './trap.js'

const greet = (word: string) => `export function greet$() {\n  return '${word}'\n}\n`
const runs = (name: string, from: string, call: string) =>
  `import { ${name} } from '${from}'\n\nexport function run$() {\n  return ${call}\n}\n`
const saver = (name: string) => `export class ${name}$ {\n  save$() {\n    return '${name}'\n  }\n}\n`
const kid = (base: string) => `import { ${base}$ } from './${base.toLowerCase()}'\n\nexport class Kid$ extends ${base}$ {}\n`
const other = "export function other$() {\n  return 'other'\n}\n"

const tsconfig = (target: string) => {
  const paths = { '#greeter': [`./typescript/alias/${target}.ts`] }
  return `${JSON.stringify({ compilerOptions: { module: 'esnext', moduleResolution: 'bundler', paths } }, null, 2)}\n`
}

const greets = { caller: 'app.ts', callee: 'greet$' }
const saves = { caller: 'app.ts', callee: 'save$' }

export const typescript: Drafts = {
  barrel: {
    ...greets,
    before: {
      'app.ts': runs('greet$', './index', 'greet$()'),
      'index.ts': "export { greet$ } from './first'\n",
      'first.ts': greet('first'),
      'second.ts': greet('second'),
    },
    after: { 'index.ts': "export { greet$ } from './second'\n" },
  },
  alias: {
    ...greets,
    before: {
      '/tsconfig.json': tsconfig('first'),
      'app.ts': runs('greet$', '#greeter', 'greet$()'),
      'first.ts': greet('first'),
      'second.ts': greet('second'),
    },
    after: { '/tsconfig.json': tsconfig('second') },
  },
  swap: {
    ...saves,
    before: {
      'app.ts': runs('Second$', './stores', 'new Second$().save$()'),
      'stores.ts': `${saver('First')}\n${saver('Second')}`,
    },
    after: { 'stores.ts': `${saver('Second')}\n${saver('First')}` },
  },
  base: {
    ...saves,
    before: {
      'app.ts': "import { Kid$ } from './kid'\n\nexport function run$(kid: Kid$) {\n  return kid.save$()\n}\n",
      'kid.ts': kid('First'),
      'first.ts': saver('First'),
      'second.ts': saver('Second'),
    },
    after: { 'kid.ts': kid('Second') },
  },
  'new-export': {
    ...greets,
    before: { 'app.ts': runs('greet$', './first', 'greet$()'), 'first.ts': other },
    after: { 'first.ts': `${other}\n${greet('first')}` },
  },
  namesake: {
    ...greets,
    before: { 'app.ts': runs('greet$', './second', 'greet$()'), 'second.ts': greet('second') },
    after: { 'first.ts': greet('first') },
  },
}
