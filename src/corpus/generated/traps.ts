import type { Kit } from './kit.js'
import { type Callable, type Class, callablesIn, isLocal, isMethod } from './program.js'

/** Each adds modules to a program. Within a file a callee comes before its caller, as C and Lua need. */
export const TRAPS: ((kit: Kit) => void)[] = [
  collisions,
  classes,
  recursion,
  nesting,
  unusualNames,
  decoys,
  web,
  veryLargeFile,
  manyNamesakes,
  manyCallers,
]

const DEEP_FOLDERS = ['platform', 'services', 'billing', 'ledger', 'archive', 'legacy']

/** Each is one more than tools tend to cut their answers at. */
const NAMESAKES = 11
const CALLERS = 21

function collisions(kit: Kit): void {
  const [store, service] = [kit.module('store'), kit.module('service')]
  const plain = kit.callable(store, 'plain', [kit.callable(store, 'plain')])
  kit.callable(service, 'across files', [plain])
  if (kit.has('private') || kit.has('namespaces')) {
    const helper = { name: kit.name(), hidden: true, collides: true }
    for (const module of [store, service]) {
      kit.callable(module, 'same name in two files', [kit.callable(module, 'same name in two files', [], helper)])
    }
  }
  if (kit.has('namespaces')) {
    const same = { name: kit.name(), collides: true }
    const inner = kit.callable(store, 'same name in two files', [], same)
    const outer = kit.callable(service, 'same-name delegation', [inner], same)
    // Both files are imported here, so the name alone does not tell which is meant.
    const client = kit.module('client')
    for (const target of [inner, outer]) kit.callable(client, 'same name in two files', [target])
  }
  if (kit.has('overloads')) {
    const same = { name: kit.name(), collides: true }
    const wide = kit.callable(service, 'overload', [], { ...same, wide: true })
    kit.callable(service, 'overload', [kit.callable(service, 'overload', [wide], same)])
  }
  if (kit.printer.runProgram) kit.callable(service, 'same-name delegation', [], { wrapsProgram: true })
}

function classes(kit: Kit): void {
  if (!kit.has('classes')) return
  const module = kit.module('objects')
  const same = { name: kit.name(), collides: true }
  const inner = kit.callable(kit.class(module, 'disk'), 'same name in one file', [], same)
  const cache = kit.class(module, 'cache')
  const outer = kit.callable(cache, 'same-name delegation', [inner], same)
  kit.callable(cache, 'same name in one file', [outer])
  const method = kit.callable(cache, 'method', [kit.callable(cache, 'method')])
  recurse(kit.callable(cache, 'recursion'))
  kit.callable(kit.module('user'), 'method', [method])
}

function recursion(kit: Kit): void {
  const module = kit.module('loops')
  kit.callable(module, 'plain', [recurse(kit.callable(module, 'recursion'))])
  const first = kit.callable(module, 'mutual recursion')
  first.calls.push({ to: kit.callable(module, 'mutual recursion', [first]), trap: 'mutual recursion' })
}

function recurse(callable: Callable): Callable {
  callable.calls.push({ to: callable, trap: 'recursion' })
  return callable
}

function nesting(kit: Kit): void {
  const { depth } = kit.size
  const buried = kit.callable(kit.module('buried', DEEP_FOLDERS), 'deep folder')
  const module = kit.module('nest')
  const target = kit.callable(module, 'deep folder', [buried])
  kit.callable(module, 'nested blocks', [target], { blocks: depth * 3 })
  if (kit.has('nested functions')) {
    let outer = kit.callable(module, 'plain')
    for (let level = 0; level < depth; level++) {
      const inner = kit.callable(outer, 'nested function')
      outer.calls.push({ to: inner, trap: 'nested function' })
      outer = inner
    }
    outer.calls.push({ to: target, trap: 'nested function' })
  }
  if (kit.has('nested classes')) {
    let type: Class = kit.class(module, 'level0')
    for (let level = 1; level < depth; level++) type = kit.class(type, `level${level}`)
    kit.callable(module, 'nested class', [kit.callable(type, 'nested class')])
  }
}

function unusualNames(kit: Kit): void {
  const module = kit.module('names')
  const [keywordLike = ''] = kit.random.shuffled(['classify', 'define', 'functional', 'iffy', 'imported', 'returns'])
  const names = [
    kit.name((words) => [keywordLike, ...words]),
    `${kit.name()}__2x_`,
    kit.name((words) => [...words, ...Array.from({ length: 12 }, () => ['and', 'again']).flat()]),
    ...(kit.has('unicode') ? [kit.name((words) => ['überprüfe', ...words]), kit.name((words) => [...words, '地図'])] : []),
    ...(kit.printer.endings ?? []).map((ending) => kit.name() + ending),
  ]
  const callees = names.map((name) => kit.callable(module, 'unusual name', [], { name }))
  kit.callable(module, 'unusual name', callees)
}

function decoys(kit: Kit): void {
  const module = kit.module('notes')
  const [mentioned, called] = [kit.callable(module, 'plain'), kit.callable(module, 'plain')]
  const decoy = { ghost: kit.name(), mention: mentioned.name }
  // A tool that loses its place among the decoys misses what follows them.
  kit.callable(module, 'beside decoys', [kit.callable(module, 'beside decoys', [called], { decoy })])
}

function web(kit: Kit): void {
  const [modules, functions] = kit.size.web
  for (let index = 1; index <= modules; index++) {
    const module = kit.module(`part${index}`)
    for (let made = 0; made < functions; made++) {
      const callees = kit.random.shuffled(plainTargets(kit)).slice(0, 1 + kit.random.below(2))
      const calls = callees.map((to) => ({ to, trap: to.module === module ? ('plain' as const) : ('across files' as const) }))
      kit.callable(module, 'plain', [], { calls })
    }
  }
}

// Calls to these add no trap but the distance.
function plainTargets(kit: Kit): Callable[] {
  return kit.modules
    .flatMap(({ members }) => callablesIn(members))
    .filter((callable) => callable.trap === 'plain' && !isMethod(callable) && !isLocal(callable))
}

function veryLargeFile(kit: Kit): void {
  const [functions, scored] = kit.size.large
  if (functions === 0) return
  const module = kit.module('bulk')
  const stem = kit.name()
  let previous: Callable[] = []
  for (let index = 1; index <= functions; index++) {
    if (index % (functions / scored) === 0) previous = [kit.callable(module, 'very large file', previous)]
    else kit.callable(module, 'very large file', [], { name: `${stem}${index}`, filler: true })
  }
}

function manyNamesakes(kit: Kit): void {
  const same = { name: kit.name(), collides: true }
  const numbers = Array.from({ length: NAMESAKES }, (_, index) => index + 1)
  if (kit.has('classes')) {
    const module = kit.module('crowd')
    const methods = numbers.map((number) => kit.callable(kit.class(module, `kind${number}`), 'many namesakes', [], same))
    kit.callable(module, 'many namesakes', methods.slice(-1))
  } else if (kit.has('private')) {
    for (const module of numbers.map((number) => kit.module(`crowd${number}`)))
      kit.callable(module, 'many namesakes', [kit.callable(module, 'many namesakes', [], { ...same, hidden: true })])
  }
}

function manyCallers(kit: Kit): void {
  const [near, far] = [kit.module('hub'), kit.module('spokes')]
  const hub = kit.callable(near, 'many callers')
  for (let index = 0; index < CALLERS; index++) kit.callable(index % 3 === 0 ? near : far, 'many callers', [hub])
}
