import { groupBy } from '../../../model/order.js'
import type { Entity } from '../../graph/truth/entities.js'
import { wordsIn } from '../../graph/truth/text.js'
import { linesOfFile } from '../../source-lines.js'
import type { Subjects } from '../subjects.js'
import { inTurns } from './in-turns.js'
import type { Trial } from './request.js'

/** One trial for each name. Its control is a name that only comments and strings hold, or the name without its first letter. */
export function resolveTrials(functions: readonly Entity[], { source, ghosts, projectOf }: Subjects): Trial[] {
  const taken = new Set(source.files.flatMap(({ path }) => wordsIn(linesOfFile(source, path).join('\n'))))
  const nearly = (name: string) => {
    let near = [...name].slice(1).join('')
    while (near.length < 3 || taken.has(near)) near += 'q'
    taken.add(near)
    return near
  }
  // Names with many definitions are rare, and are where a tool's limits show.
  const stratum = ([first, ...others]: [Entity, ...Entity[]]) => (others.length >= 10 ? 'many' : projectOf(first))
  return inTurns([...groupBy(functions, ({ name }) => name).values()], stratum).map((targets, index) => {
    const { name, file } = targets[0]
    const control = (index % 2 === 0 && ghosts[index / 2]) || { name: nearly(name), file }
    return [
      { lookup: 'resolve', sort: 'defined name', name, file, targets },
      { lookup: 'resolve', sort: 'undefined name', ...control, targets: [] },
    ]
  })
}
