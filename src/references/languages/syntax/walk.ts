/**
 * Visits every object in a tree of plain data, parents first, with no recursion to overflow on a long chain.
 * `visit` returns the state for what the node holds, or `undefined` to pass over it.
 */
export function walk<Node, State>(root: unknown, state: State, visit: (node: Node, state: State) => State | undefined): void {
  const stack: [unknown, State][] = [[root, state]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [value, outer] = next
    if (!isObject(value)) continue
    const inner = Array.isArray(value) ? outer : visit(value as Node, outer)
    if (inner === undefined) continue
    for (const child of Object.values(value).reverse()) if (isObject(child)) stack.push([child, inner])
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
