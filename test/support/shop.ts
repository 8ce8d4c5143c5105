import { project } from './project.js'

/** A Ruby class whose methods are m<from> to m<to>. Method m1 is on line 2. */
export const rubyClass = (name, from, to) =>
  `class ${name}\n${Array.from({ length: to - from + 1 }, (_, index) => `  def m${from + index}; end\n`).join('')}end\n`

/** A line-based extractor that is blind to the given names. */
export const extractor = (blind = []) => `
const blind = ${JSON.stringify(blind)}
export default function extract({ source }) {
  let owner
  return source.split('\\n').flatMap((text, index) => {
    const [, keyword, name] = /^\\s*(class|def) ([^\\s;(]+)/.exec(text) ?? []
    if (keyword === 'class') owner = name
    if (!name || blind.includes(name)) return []
    return keyword === 'class' ? { name, kind: 'class', line: index + 1 } : { name, kind: 'method', owner, line: index + 1 }
  })
}
`

/** Its `describe` is on line 7. */
export const suite = ({
  title = 'shop',
  reference = 'ruby({ embedded: true })',
  corpus = "dir('corpus')",
  populations = 'mine: perFile(extract)',
  more = '',
} = {}) =>
  `import { describe } from 'vitest'
import { dir, extraction, perFile, perRepo } from 'vitest-recall'
import { python, ruby } from 'vitest-recall/references'
import { command } from 'vitest-recall/tools'
import extract from './extract.js'

describe(${JSON.stringify(title)}, extraction({
  reference: ${reference},
  corpus: ${corpus},
  populations: { ${populations} },
  ${more}
}))
`

export const names = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `m${from + index}`)

/** One class with 200 methods, and an extractor that finds 180 of them: 90%, for a floor of 89. */
export function shop(files = {}) {
  return project({
    'corpus/shop.rb': rubyClass('Shop', 1, 200),
    'extract.js': extractor(names(1, 20)),
    'shop.recall.js': suite(),
    ...files,
  })
}

export const handWritten = (floors, versions = '*') =>
  JSON.stringify({ format: 3, sets: [{ reference: 'prism', versions, populations: { mine: floors } }] })
