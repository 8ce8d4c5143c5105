import type { Kit, Size } from './kit.js'
import type { Tier } from './languages.js'
import { pascal, spell, wordSupply } from './names.js'
import type { Printer } from './printer.js'
import type { Callable, Class, Module } from './program.js'
import type { Random } from './random.js'
import { TRAPS } from './traps.js'

const SIZES: Record<Tier, Size> = {
  small: { depth: 2, web: [1, 3], large: [0, 0] },
  medium: { depth: 4, web: [3, 5], large: [300, 6] },
  large: { depth: 6, web: [10, 6], large: [2000, 20] },
}

/** A program with every trap that the printer's language can express. */
export function compose(project: string, tier: Tier, printer: Printer, random: Random): Module[] {
  const modules: Module[] = []
  const words = wordSupply(project, random)
  const kit: Kit = {
    size: SIZES[tier],
    random,
    printer,
    modules,
    has: (feature) => printer.has.includes(feature),
    name: (change = (same) => same) => spell(change(words()), printer.style),
    module(role, folders = []) {
      const module = { project, name: `${project}_${role}`, folders, members: [] }
      modules.push(module)
      return module
    },
    class(parent, role) {
      const place = 'is' in parent ? { module: parent.module, parent } : { module: parent }
      const type: Class = { is: 'class', name: pascal(`${project}_${role}`), members: [], ...place }
      parent.members.push(type)
      return type
    },
    callable(parent, trap, callees = [], more = {}) {
      const callable: Callable = {
        is: 'callable',
        name: more.name ?? kit.name(),
        ...('is' in parent ? { module: parent.module, parent } : { module: parent }),
        members: [],
        calls: callees.map((to) => ({ to, trap })),
        weight: 1 + random.below(9999),
        trap,
        ...more,
      }
      parent.members.push(callable)
      return callable
    },
  }
  for (const add of TRAPS) add(kit)
  return modules
}
