// Gives the judge a source's own truth as a tool's answer, and then that answer with one fault at a time.
// It takes the judge as an argument, so that tests can pass the source's and scripts/planted-edges.mjs the build's.

const refOf = ({ kind, file, name, line }) => (kind === 'file' ? { file } : { file, name, line })
const reversed = ({ from, to }) => ({ from: to, to: from })

// An implementation of a method is a right target for a call of it, as a constructor is for its type.
const standsFor = (other, to, { entities }) =>
  other === to || other.of === to || to.declarations.some(({ id }) => entities.overridden(other).has(id))

/** Every true edge as a tool would list it, with the other definitions of its target's name. */
function trueEdges(truth, judgeSource) {
  const { calls, loops, imports, inherits } = judgeSource({}, truth)
  const byName = new Map()
  for (const entity of truth.entities.all) byName.set(entity.name, [...(byName.get(entity.name) ?? []), entity])
  const namesakes = (to) =>
    (byName.get(to.name) ?? []).filter(
      (other) => !standsFor(other, to, truth) && !(other.file === to.file && other.line === to.line),
    )
  const between = (list) => (each) => {
    const { from, to, sort } = each
    // One line at both ends would say that an overload calls itself.
    const end = sort === 'local-calls' && from === to ? ({ file, label }) => ({ file, name: label }) : refOf
    return { list, each, edge: { from: end(from), to: end(to) }, rivals: () => namesakes(to).map(refOf) }
  }
  const stem = (path) => path.split('/').at(-1)
  const imported = (each) => {
    const [to] = each.targets
    const rivals = () =>
      [...truth.files.keys()].filter((file) => stem(file) === stem(to) && !each.targets.has(file) && !each.through.includes(file))
    return { list: 'imports', each, edge: { from: each.file, to }, rivals }
  }
  return [
    ...[...calls.all, ...loops.all].map(between('calls')),
    ...inherits.all.map(between('inherits')),
    ...imports.all.map(imported),
  ]
}

const nameOf = (end) => (typeof end === 'string' ? end : `${end.file}#${end.name ?? ''}:${end.line ?? ''}`)
const shown = (list, { from, to }) => `${list}: ${nameOf(from)} -> ${nameOf(to)}`

/** Returns how many faults were planted, and what went wrong: findings on the truth itself, and faults that gave none. */
export function plantFaults(truth, judgeSource) {
  const edges = trueEdges(truth, judgeSource)
  const partsOf = (list, listed) => {
    const judged = judgeSource({ [list]: listed }, truth)
    return list === 'calls' ? [judged.calls, judged.loops] : [judged[list]]
  }
  const problems = []
  for (const list of ['calls', 'imports', 'inherits']) {
    const listed = edges.filter((each) => each.list === list).map(({ edge }) => edge)
    const parts = partsOf(list, listed)
    const missed = parts.reduce((sum, { all, found }) => sum + all.filter((each) => !found.has(each)).length, 0)
    if (missed > 0) problems.push(`the truth misses ${missed} of its own ${list}`)
    for (const verdict of ['contradicted', 'unjudged', 'neutral'])
      problems.push(...parts.flatMap((part) => part[verdict]).map(({ file, name }) => `the truth is ${verdict}: ${file} ${name}`))
  }

  // Only an edge of the same caller's file to the same name could stand in for one that is lost.
  const keyOf = ({ list, edge: { from, to } }) => `${list} ${from.file ?? from} ${to.name ?? ''}`
  const rivalsOf = new Map()
  for (const each of edges) rivalsOf.set(keyOf(each), [...(rivalsOf.get(keyOf(each)) ?? []), each])
  let planted = 0
  for (const target of edges) {
    const { list, edge } = target
    const others = rivalsOf.get(keyOf(target)).filter((each) => each !== target)
    const rest = others.map((each) => each.edge)
    // One edge finds both `import shapes.Field` and `import shapes.*`.
    if (rest.some(({ to }) => target.each.targets?.has(to))) continue
    // An edge to an implementation also finds its caller's call through the interface.
    if (
      others.some(({ each }) => list === 'calls' && each.from === target.each.from && standsFor(each.to, target.each.to, truth))
    )
      continue
    // A constructor that makes another of its type is the same edge both ways.
    const isLoop =
      (list === 'calls' && target.each.from.of === target.each.to) || JSON.stringify(edge.from) === JSON.stringify(edge.to)
    const faults = [
      ['dropped', []],
      ...(isLoop ? [] : [['reversed', [reversed(edge)]]]),
      ...target
        .rivals()
        .slice(0, 3)
        .map((to) => [`sent to ${nameOf(to)}`, [{ ...edge, to }]]),
    ]
    for (const [fault, instead] of faults) {
      planted += 1
      const parts = partsOf(list, [...rest, ...instead])
      if (parts.some(({ found }) => [...found].some((one) => isSame(one, target.each))))
        problems.push(`no finding if ${fault}: ${shown(list, edge)}`)
    }
  }
  return { edges: edges.length, planted, problems }
}

// Imports and bases are worked out anew for each judgement, so they are compared by their ends.
function isSame(a, b) {
  return ['from', 'to', 'file', 'name'].every((key) => a[key] === b[key])
}
