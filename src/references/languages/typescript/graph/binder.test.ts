import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../../../../test/support/context.js'
import { bindFiles, graphConformance, trueEdges, verdictOn } from '../../../../../test/support/graph-conformance.js'
import { javascript } from '../../javascript/reference.js'
import { typescriptReact } from '../../typescript_react/reference.js'
import { typescript } from '../reference.js'

// Leaving the DOM's library out halves the time of each start.
const config = (more = {}) => JSON.stringify({ compilerOptions: { lib: ['es2020'], ...more } })

graphConformance('the graph of TypeScript', typescript(), {
  version: /^[56]\.\d+\.\d+/,
  rejected: ['broken.ts'],
  files: {
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] } // as Vite writes it',
    'tsconfig.app.json': config({ paths: { '@/*': ['./lib/*'] } }),
    'node_modules/left-pad/index.d.ts': 'export declare function pad(): void',
    'broken.ts': 'function (',
    'lib/index.ts': "export * from './text.js'\nexport { Shelf } from './store.js'\n",
    'lib/text.ts': `export function größe(text: string): number
export function größe(text: string[]): number
export function größe(text: string | string[]): number {
  return typeof text === 'string' ? text.length : größe(text.join(''))
}
export const trim = (text: string) => text.trim()
export function pad() {}
export function passed() {}
export namespace Words {
  export function count() {}
}
`,
    'lib/store.ts': `export interface Store {
  save(): void
}
export class Shelf implements Store {
  constructor() {
    this.save()
  }
  save() {}
  static open() {
    return new Shelf()
  }
  get size() {
    return 0
  }
}
export class Vault extends Shelf {
  override save() {
    super.save()
    this.lock()
  }
  lock = () => {}
}
export class Safe extends Vault {}
export class Game {
  save() {}
  forEach() {}
}
export const memory: Store = {
  save() {},
}
`,
    'sites.ts': `import { join } from 'node:path'
import { Shelf } from './lib/store.js'
function mark(...any: any[]): any {}
export class Box extends Shelf {
  label = mark()
  constructor() {
    super()
  }
  @mark()
  join() {}
  get wide() {
    return mark(join('a'))
  }
}
export const wrapped = mark(() => new Box())
export default () => [1].map(mark)
export const listens = (bus: any) => bus.on('a', function heard() {})
export const made = mark(() => function built() { return new Shelf() })
export const emits = (bus: any) => bus.emit('a')
`,
    'main.ts': `import { pad as fill } from 'left-pad'
import { größe, Shelf, Words } from '@/index'
import type { Store } from '@/store'
import * as text from './lib/text.js'

export function plain() {
  const inner = () => größe('a')
  text.trim('a')
  Words.count()
  return [1].forEach(inner)
}
export function typed(shelf: Shelf) {
  Shelf.open()
  shelf.save()
  return shelf.size
}
export function abstract(store: Store) {
  store.save()
}
export function untyped(thing: any) {
  thing.lock()
  fill()
}
export function runs(callback: () => void) {
  callback()
}
export function passes() {
  runs(text.passed)
}
plain()
`,
  },
  calls: [
    'lib/text.ts#größe -> lib/text.ts#größe plain 4',
    'lib/store.ts#Vault.save -> lib/store.ts#Shelf.save super 18',
    'lib/store.ts#Vault.save -> lib/store.ts#Vault.lock this 19',
    'main.ts#plain -> lib/text.ts#größe plain 7',
    'main.ts#plain -> lib/text.ts#trim qualified 8',
    'main.ts#plain -> lib/text.ts#Words.count qualified 9',
    'main.ts#typed -> lib/store.ts#Shelf.open qualified 13',
    'main.ts#typed -> lib/store.ts#Shelf.save receiver 14',
    'main.ts#abstract -> lib/store.ts#Store.save interface 18',
    'main.ts#passes -> main.ts#runs plain 28',
    'main.ts#passes -> lib/text.ts#passed mention 28',
    'main.ts# -> main.ts#plain plain 30',
    'lib/store.ts#Shelf.constructor -> lib/store.ts#Shelf.save this 6',
    'lib/store.ts#Shelf.open -> lib/store.ts#Shelf new 10',
    'sites.ts#Box.label -> sites.ts#mark plain 5',
    'sites.ts#Box.constructor -> lib/store.ts#Shelf super 7',
    'sites.ts#Box.join -> sites.ts#mark plain 9',
    'sites.ts#Box.wide -> sites.ts#mark plain 12',
    'sites.ts#wrapped -> sites.ts#mark plain 15',
    'sites.ts#wrapped -> sites.ts#Box new 15',
    'sites.ts#default -> sites.ts#mark mention 16',
    'sites.ts#made -> sites.ts#mark plain 18',
    'sites.ts#made -> lib/store.ts#Shelf new 18',
  ],
  imports: [
    'lib/index.ts -> lib/text.ts',
    'lib/index.ts -> lib/store.ts',
    'main.ts -> lib/index.ts',
    'sites.ts -> lib/store.ts',
    'main.ts -> lib/store.ts',
    'main.ts -> lib/text.ts',
  ],
  inherits: [
    'lib/store.ts#Shelf -> lib/store.ts#Store',
    'lib/store.ts#Vault -> lib/store.ts#Shelf',
    'lib/store.ts#Safe -> lib/store.ts#Vault',
    'sites.ts#Box -> lib/store.ts#Shelf',
  ],
  verdicts: {
    calls: {
      'main.ts#inner -> lib/text.ts#größe': 'matched',
      'main.ts#abstract -> lib/store.ts#Vault.save': 'matched',
      'main.ts#abstract -> lib/store.ts#memory.save': 'matched',
      'lib/text.ts#trim -> main.ts#plain': 'contradicted',
      'main.ts#typed -> lib/store.ts#Game.save': 'contradicted',
      'main.ts#plain -> lib/store.ts#Game.forEach': 'contradicted',
      'lib/store.ts#Vault.save -> lib/store.ts#Vault.save': 'contradicted',
      'main.ts#untyped -> lib/text.ts#trim': 'contradicted',
      'main.ts#runs -> lib/text.ts#trim': 'contradicted',
      'main.ts#abstract -> lib/store.ts#Game.save': 'unjudged',
      'main.ts#typed -> lib/store.ts#Vault.save': 'unjudged',
      'main.ts#typed -> lib/store.ts#Shelf.size': 'neutral',
      'main.ts#untyped -> lib/store.ts#Vault.lock': 'unjudged',
      'main.ts#untyped -> lib/text.ts#pad': 'unjudged',
      'main.ts#runs -> lib/text.ts#passed': 'unjudged',
      'main.ts#passes -> lib/text.ts#passed': 'matched',
      'main.ts#plain -> main.ts#inner': 'neutral',
      'main.ts#<module> -> main.ts#plain': 'matched',
      'lib/store.ts#Shelf.open -> lib/store.ts#Shelf.constructor': 'matched',
      'lib/store.ts#Shelf.constructor -> lib/store.ts#Shelf.save': 'matched',
      'lib/store.ts#Shelf.save -> lib/store.ts#Vault.save': 'neutral',
      'main.ts#plain -> broken.ts#anything': 'neutral',
      'main.ts#typed -> lib/store.ts#Store.save': 'neutral',
      'main.ts# -> main.ts#runs': 'neutral',
      'main.ts# -> main.ts#typed': 'contradicted',
      'sites.ts# -> sites.ts#mark': 'matched',
      'sites.ts#Box -> sites.ts#mark': 'matched',
      'sites.ts#built -> lib/store.ts#Shelf': 'matched',
      'sites.ts#emits -> sites.ts#heard': 'unjudged',
      'sites.ts#emits -> sites.ts#listens': 'contradicted',
      'sites.ts#Box.wide -> sites.ts#heard': 'contradicted',
      'sites.ts#wrapped -> lib/store.ts#Shelf': 'contradicted',
      'sites.ts#Box.wide -> sites.ts#Box.join': 'contradicted',
    },
    imports: { 'lib/text.ts -> main.ts': 'contradicted', 'main.ts -> node_modules/left-pad/index.d.ts': 'neutral' },
    inherits: {
      'lib/store.ts#Shelf -> lib/store.ts#Vault': 'contradicted',
      'lib/store.ts#Game -> lib/store.ts#Store': 'contradicted',
      'lib/store.ts#Safe -> lib/store.ts#Store': 'neutral',
    },
  },
})

graphConformance('the graph of JavaScript', javascript(), {
  version: /^[56]\.\d+\.\d+/,
  rejected: ['flow.js'],
  files: {
    'jsconfig.json': config(),
    'flow.js': 'function f(a: number) {}',
    'util.d.ts': 'export function größe(): void',
    'util.js': `exports.größe = function size() {}
exports.spare = () => {}
`,
    'index.js': "module.exports = require('./view')\n",
    'view.js': `const { größe } = require('./util')
function View() {}
View.prototype.render = function () {
  this.lookup()
}
View.prototype.lookup = function () {
  größe()
}
module.exports = View
function make() { return new View() }
`,
    'app.mjs': `import View from './index.js'
class Base {}
export class App extends Base {}
class Mixed extends mix(Base) {}
let handler = () => {}
function swap() {
  handler = other
  handler()
}
function other(table, key) {
  table[key]()
}
export function show() {
  new View().render()
}
`,
  },
  calls: [
    'view.js#View.render -> view.js#View.lookup this 4',
    'view.js#View.lookup -> util.js#größe plain 7',
    'app.mjs#swap -> app.mjs#handler plain 8',
    'app.mjs#show -> view.js#View.render receiver 14',
    'view.js#make -> view.js#View new 10',
    'app.mjs#swap -> app.mjs#other mention 7',
  ],
  imports: ['index.js -> view.js', 'view.js -> util.js', 'app.mjs -> index.js'],
  inherits: ['app.mjs#App -> app.mjs#Base'],
  verdicts: {
    calls: {
      'view.js#View.prototype.lookup -> util.js#size': 'matched',
      'view.js#View.lookup -> util.js#spare': 'contradicted',
      'app.mjs#swap -> app.mjs#other': 'matched',
      'app.mjs#other -> util.js#spare': 'unjudged',
      'app.mjs#show -> app.mjs#App': 'contradicted',
      'app.mjs#show -> view.js#': 'neutral',
      'app.mjs#show -> view.js#View': 'unjudged',
    },
    imports: { 'app.mjs -> view.js': 'neutral', 'app.mjs -> util.js': 'contradicted' },
    inherits: { 'app.mjs#Mixed -> app.mjs#Base': 'unjudged' },
  },
})

test('a component that memo or forwardRef wraps is a function, and rendering it is a call', async () => {
  const known = await bindFiles(typescriptReact(), {
    'tsconfig.json': config(),
    'a.tsx': readFileSync(join(projectRoot, 'fixtures/reported/tsx/wrapped_component.tsx')),
    'site/page.tsx': "import { Panel } from 'our-package'\nexport const Page = () => <Panel />\n",
  })
  expect(trueEdges(known).calls).toEqual(['a.tsx#Panel -> a.tsx#Badge plain 10', 'a.tsx#Panel -> a.tsx#Dial plain 10'])
  // A package that is not installed may be the corpus itself.
  expect(verdictOn(known, 'calls', 'site/page.tsx#Page -> a.tsx#Panel')).toBe('unjudged')
  expect(verdictOn(known, 'imports', 'site/page.tsx -> a.tsx')).toBe('unjudged')
})
