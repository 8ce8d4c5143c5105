import type { Definition, SkipRule } from 'vitest-recall'

/** Of a `.tsx` file, SigMap sets out to list components, hooks, `…Props` interfaces and capitalised exports. */
export const typescriptReactRules = {
  rules: { scope: 'top-level' } as const,
  skip: {
    'no component, hook, props or exported type': ({ kind, name, tags }) => {
      if (kind === 'function') return !/^(use)?[A-Z]/.test(name)
      if (kind === 'interface' && name.endsWith('Props')) return false
      return (kind !== 'interface' && kind !== 'type') || tags.includes('not exported')
    },
  } satisfies Record<string, SkipRule>,
}

/** `export X` has no kind and `hook useX` may be a call. Neither is an invention, so each takes its kind from the source. */
export function readTypescriptReact(lines: string[], source: string): Definition[] {
  return lines.flatMap((line): Definition[] => {
    const [, label, name] = /^(component|props|hook|export) (\w+)$/.exec(line) ?? []
    if (!name) return []
    if (label === 'props') return [{ kind: 'interface', name }]
    if (label === 'component') return [{ kind: 'function', name }]
    // That a component or its props are exported is no repeat of them.
    if (label === 'export' && ['component', 'props', 'hook'].some((other) => lines.includes(`${other} ${name}`))) return []
    const forms = {
      function: `^(export )?(default )?(async )?function ${name}\\b|const ${name}\\b[^=]*=\\s*(async )?([(<]|function\\b|\\w+ =>)`,
      interface: `export interface ${name}\\b`,
      type: `export type ${name}\\b`,
    }
    return Object.entries(forms).flatMap(([kind, form]) => (new RegExp(form, 'm').test(source) ? [{ kind, name }] : []))
  })
}
