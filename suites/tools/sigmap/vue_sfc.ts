import type { Definition, SkipRule } from 'vitest-recall'
import { kindsBut, readByPatterns } from './patterns.js'

/** SigMap lists a component's interface, and of its slots only the named ones. */
export const vueRules = {
  skip: {
    'script definitions': kindsBut('component', 'prop', 'emit', 'slot'),
    'default slot': ({ kind, name }) => kind === 'slot' && name === 'default',
  } satisfies Record<string, SkipRule>,
}

const read = readByPatterns({
  component: /^component (?<name>.+)/,
  prop: /^prop (?<name>.+)/,
  emit: /^emit (?<name>.+)/,
  slot: /^slot (?<name>.+)/,
})

/** On purpose, `slot` also names the slots that a component fills. Those make no claim to be defined here. */
export function readVue(lines: string[], source: string): Definition[] {
  const namesOf = (pattern: RegExp) => [...source.matchAll(pattern)].map(([, name]) => name)
  const filled = namesOf(/(?:<template\s+#|v-slot:)([\w-]+)/g)
  const outlets = namesOf(/<slot\s+name=['"](\w+)['"]/g)
  return read(lines).filter(({ kind, name }) => kind !== 'slot' || outlets.includes(name) || !filled.includes(name))
}
