import { expect, test } from 'vitest'
import { orSkip, testContext } from '../../../../test/support/context.js'
import { npm } from '../../../corpus/npm.js'
import { python } from '../../../references/languages/python/reference.js'
import { causeText } from '../../../report/messages/phrases.js'
import { perFile } from '../../../tools/per-file/population.js'
import { extractionTrack } from '../track.js'

/** A sound extractor for Python, by indentation. Each definition also has the text that a flaw may trip on. */
function definitionsIn(source) {
  const blanked = source.replace(/("""|''')[\s\S]*?\1/g, (string) => string.replace(/[^\n]/g, ' '))
  const lines = blanked.split('\n')
  const open = []
  return lines.flatMap((text, index) => {
    const [, indent, keyword, name] = /^( *)(?:async )?(def|class) (\w+)/.exec(text) ?? []
    const depth = text.search(/[^ ]/)
    if (/^ *(def|class|async|if|try) ?/.test(text)) while (open.at(-1)?.depth >= depth) open.pop()
    if (!name) return []
    const around = [...open]
    open.push({ depth: indent.length, keyword, name })
    if (around.some((each) => each.keyword === 'def')) return []
    const owner = around.at(-1)?.name
    const header = /^[\s\S]*?:(?= *(#.*)?(\n|$))/.exec(lines.slice(index, index + 40).join('\n'))?.[0] ?? text
    const kind = keyword === 'class' ? 'class' : owner ? 'method' : 'function'
    return [{ name, kind, owner, line: index + 1, text, header, above: lines[index - 1] ?? '' }]
  })
}

const dropping = (isLost) => (source) => definitionsIn(source).filter((each, index, all) => !isLost(each, all.slice(0, index)))
const isCallable = ({ kind }) => kind !== 'class'

// Each extractor has one flaw, and beside it are the words that describe that flaw.
const FLAWS = [
  ['leading underscore', dropping(({ name }) => name.startsWith('_'))],
  ['return annotation', dropping(({ header }) => header.includes('->'))],
  ['multi-line signature', dropping(({ header }) => header.includes('\n'))],
  ['decorated', dropping(({ above }) => above.trim().startsWith('@'))],
  ['`@property` before the name', dropping(({ above }) => above.trim() === '@property')],
  ['default value of a parameter', dropping((each) => isCallable(each) && each.header.includes('='))],
  ['digit in the name', dropping(({ name }) => /\d/.test(name))],
  ['capital first letter', dropping((each) => isCallable(each) && /^[A-Z]/.test(each.name))],
  ['no parameters', dropping(({ text }) => text.includes('()'))],
  ['rest parameter', dropping(({ header }) => /\*\w/.test(header))],
  ['no parentheses after the name', dropping(({ text }) => !text.includes('('))],
  ['name that starts with `Get`', dropping(({ name }) => name.startsWith('Get'))],
  ['name that the file has defined before', dropping(({ name }, earlier) => earlier.some((each) => each.name === name))],
  ['dunder', dropping(({ name }) => /^__.*__$/.test(name))],
  ['nothing after the 20th definition in a file', (source) => definitionsIn(source).slice(0, 20)],
  [
    'nothing after the 8th member of an owner',
    dropping(({ owner }, earlier) => owner && earlier.filter((each) => each.owner === owner).length >= 8),
  ],
  ['nothing after some point in a file', (source) => definitionsIn(source.split('\n').slice(0, 400).join('\n'))],
  ['nothing after some point in a file', (source) => definitionsIn(source.slice(0, 20_000))],
  ['nothing after some point in a file', (source) => definitionsIn(source.split('lambda')[0])],
]

test('of extractors with one planted flaw each, the true cause comes first, and no cap or lost place is claimed falsely', async ({
  skip,
}) => {
  const populations = Object.fromEntries(FLAWS.map(([, extract], index) => [index, perFile(({ source }) => extract(source))]))
  const track = extractionTrack({ reference: python(), corpus: npm('node-gyp@12.4.0'), populations })
  const session = await orSkip(skip, track.open(testContext()))
  const firsts = []
  for (const [index, [flaw]] of FLAWS.entries()) {
    const { causes } = await session.measure(String(index))
    const words = (cause) => causeText(cause).replace(/ \(.*/, '')
    firsts.push(words(causes.toSorted((a, b) => b.gain - a.gain)[0] ?? { subject: 'none' }))
    const ofPlace = causes.filter(({ type }) => type === 'cap' || type === 'cut off').map(words)
    expect
      .soft(
        ofPlace.filter((claim) => claim !== flaw),
        flaw,
      )
      .toEqual([])
  }
  await session.close()
  expect(firsts).toEqual(FLAWS.map(([flaw]) => flaw))
})
