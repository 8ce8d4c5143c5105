import { readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'

/**
 * A small incremental indexer of plain TypeScript, as the function of a `perRepo`. It follows imports, re-exports, aliases
 * and bases. With no flaw, its update gives what a clean build does.
 */
export function indexer(flaw = 'none') {
  return ({ root, files }) => {
    const textOf = (file) => readFileSync(join(root, file), 'utf8')
    const modules = new Map()
    const edges = new Map()

    const update = () => {
      const present = files.filter((file) => file.endsWith('.ts'))
      const stampOf = (file) => (flaw === 'trusts the mtime' ? statSync(join(root, file)).mtimeMs : textOf(file))
      const changed = present.filter((file) => modules.get(file)?.stamp !== stampOf(file))
      for (const file of changed) modules.set(file, { ...parse(file, textOf(file)), stamp: stampOf(file) })
      if (flaw !== 'keeps a deleted file') {
        for (const file of modules.keys()) if (!present.includes(file)) for (const map of [modules, edges]) map.delete(file)
      }
      const aliases = files.includes('tsconfig.json') ? JSON.parse(textOf('tsconfig.json')).compilerOptions.paths : {}
      for (const file of flaw === 'does not resolve dependants again' ? changed : present) {
        const found = callsOf(modules.get(file), modules, aliases, flaw)
        const old = flaw === 'duplicates edges' && changed.includes(file) ? (edges.get(file) ?? []) : []
        edges.set(file, [...found, ...found.filter(({ to }) => old.some((edge) => edge.to.name === to.name))])
      }
    }

    update()
    const read = () => ({
      definitions: [...modules.values()].flatMap(({ definitions }) => definitions),
      calls: [...edges.values()].flat(),
    })
    return { update, read }
  }
}

function parse(file, text) {
  const module = { file, definitions: [], bases: {}, links: {}, calls: [] }
  let [owner, type] = []
  for (const [index, source] of text.split(/\r?\n/).entries()) {
    const [, linked, from] = /^(?:import|export) \{ (\w+) \} from '(.+)'/.exec(source.trim()) ?? []
    const [, kind, name, base] = /export (function|class) (\w+)(?: extends (\w+))?/.exec(source) ?? []
    const [, method] = /^ {2}(\w+)\(\) \{/.exec(source) ?? []
    const [, receiver, called] = /return (.*\.)?(\w+)\(\)/.exec(source) ?? []
    type = /(?:new |\w: )(\w+)/.exec(source)?.[1] ?? type
    if (linked) module.links[linked] = from
    if (kind === 'class') [owner, module.bases[name]] = [name, base]
    if (name) module.definitions.push({ file, name, kind, line: index + 1 })
    if (method) module.definitions.push({ file, name: method, kind: 'method', owner, line: index + 1 })
    if (called) module.calls.push({ from: module.definitions.at(-1), name: called, type: receiver && type })
  }
  return module
}

function callsOf(start, modules, aliases, flaw) {
  const lookUp = (module, name) => {
    const from = module?.links[name]
    if (!from) return module?.definitions.find((each) => each.name === name)
    return lookUp(modules.get(posix.join(aliases[from]?.[0] ?? posix.join(posix.dirname(module.file), `${from}.ts`))), name)
  }
  const member = (type, name) => {
    const module = modules.get(type?.file)
    const own = module?.definitions.find((each) => each.owner === type.name && each.name === name)
    return own ?? (module && member(lookUp(module, module.bases[type.name]), name))
  }
  const firstNamed = (name) => [...modules.values()].flatMap(({ definitions }) => definitions).find((each) => each.name === name)
  return start.calls.flatMap(({ from, name, type }) => {
    const byScope = () => (type ? member(lookUp(start, type), name) : lookUp(start, name))
    const to = flaw === 'depends on the order of files' ? firstNamed(name) : byScope()
    return to ? [{ from, to }] : []
  })
}
