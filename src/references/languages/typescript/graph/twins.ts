import type { FileGraph, Id, Import } from '../../../graph/contract.js'

/** Where `a.d.ts` and `a.js` are both selected, the first holds the prototypes of the second. A tool may point at either. */
export function joinTwins(graphs: readonly FileGraph[]): FileGraph[] {
  const byFile = new Map(graphs.map((graph) => [graph.file, graph]))
  const scriptOf = (file: string) =>
    /\.d\.[cm]?ts$/.test(file) ? byFile.get(file.replace(/\.d\.([cm]?)ts$/, '.$1js')) : undefined
  const twins = new Map<Id, Id>()
  for (const { file, declarations } of graphs) {
    const defined = scriptOf(file)?.declarations.filter(({ within }) => !within) ?? []
    for (const { id, kind, name, owner } of defined.length > 0 ? declarations : []) {
      const twin = defined.find((each) => each.kind === kind && each.name === name && each.owner === owner)
      if (twin) twins.set(id, twin.id)
    }
  }
  const joined = (id: Id) => twins.get(id) ?? id
  const joinImport = (each: Import): Import => {
    const described = typeof each.to === 'object' && 'file' in each.to ? each.to.file : ''
    const script = scriptOf(described)
    return script ? { ...each, to: { file: script.file }, also: [described, ...(each.also ?? [])] } : each
  }
  return graphs.map((graph) => ({
    ...graph,
    declarations: graph.declarations.map((each) => ({
      ...each,
      ...(twins.has(each.id) && { id: joined(each.id), prototype: true }),
      of: each.of && joined(each.of),
      overrides: each.overrides?.map(joined),
      bases: each.bases?.map((base) => ({ ...base, to: joined(base.to) })),
    })),
    calls: graph.calls.map((site) => ({ ...site, to: joined(site.to), candidates: site.candidates?.map(joined) })),
    uses: graph.uses.map((use) => ({ ...use, to: joined(use.to) })),
    imports: graph.imports.map(joinImport),
  }))
}
