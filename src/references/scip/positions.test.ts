import fc from 'fast-check'
import { expect, test } from 'vitest'
import { locator, NOWHERE } from './positions.js'

const WIDTH = {
  'utf-8': (text) => Buffer.byteLength(text),
  'utf-16': (text) => text.length,
  'utf-32': (text) => [...text].length,
}
const ENDINGS = { none: ['\n'], cr: ['\n', '\r\n', '\r'], 'cr and separators': ['\n', '\r\n', '\r', '\u2028', '\u2029'] }

test('every boundary between characters is found, and no other column is', () => {
  const line = fc.array(fc.constantFrom('a', 'é', '日', '🚀'), { minLength: 1, maxLength: 5 })
  const counting = fc.record({
    encoding: fc.constantFrom(...Object.keys(WIDTH)),
    breaks: fc.constantFrom(...Object.keys(ENDINGS)),
    countsBom: fc.boolean(),
  })
  const property = fc.property(
    fc.array(fc.tuple(line, fc.nat()), { minLength: 1 }),
    counting,
    fc.boolean(),
    (lines, how, hasBom) => {
      let text = hasBom ? '\uFEFF' : ''
      const expected = lines.map(([characters, choice], at) => {
        const start = at === 0 && how.countsBom ? 0 : text.length
        const columns = new Map([[0, start]])
        for (const character of ['', ...characters]) {
          text += character
          columns.set(WIDTH[how.encoding](text.slice(start)), text.length)
        }
        if (at < lines.length - 1) text += ENDINGS[how.breaks][choice % ENDINGS[how.breaks].length]
        return columns
      })
      const locate = locator(text, how)
      for (const [at, columns] of expected.entries()) {
        const last = Math.max(...columns.keys())
        for (let column = 0; column <= last; column++) expect(locate(at, column)).toBe(columns.get(column) ?? NOWHERE)
        expect(locate(at, last + 3)).toBe(NOWHERE)
      }
      expect(locate(lines.length, 0)).toBe(NOWHERE)
    },
  )
  fc.assert(property, { seed: 11, numRuns: 200 })
})
