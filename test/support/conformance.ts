import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dir } from '../../src/corpus/dir.js'
import { seeded } from '../../src/corpus/generated/random.js'
import { loadCorpus } from '../../src/corpus/load.js'
import { definitionsIn } from '../../src/references/contract.js'
import { closeParser, loadParser, parseSource } from '../../src/references/parse.js'
import { orSkip, projectRoot, testContext, writeTree } from './context.js'
import { extents, markedExtents, markedSignatures, signatures } from './marks.js'
import { plant } from './planted.mjs'
import { scoreListings } from './toy.js'

const { cases } = JSON.parse(readFileSync(join(projectRoot, 'fixtures/cases/expected.json'), 'utf8'))

// What the `files` option can select.
const OTHER_NAMES = ['renamed/script', 'renamed/script.other']

// Of each sort. scripts/planted.mjs does the same on real code.
const PLANTED_IN_A_FILE = 4

/** Parses these files in one batch, past the cache, and returns the parser and each file's result. */
export async function parseFiles(reference, files, context = testContext()) {
  const parser = { ...(await loadParser(reference, context)), cacheKey: undefined }
  const root = mkdtempSync(join(tmpdir(), 'recall tést '))
  try {
    writeTree(root, files)
    const { sources } = await loadCorpus([dir(root)], reference.files, context)
    return { parser, results: await parseSource(reference, parser, sources[0], context) }
  } finally {
    await closeParser(parser)
    rmSync(root, { recursive: true, force: true })
  }
}

/** Definitions as the fixtures state them: "12 method Outer.Inner > name (local)". The debatable ones are stated apart. */
export function outline(parsed, debatable = false) {
  if (!Array.isArray(parsed) && !parsed?.definitions) return parsed
  const line = (d) => `${d.line ?? '-'} ${d.kind} ${d.owner ? `${d.owner} > ` : ''}${d.name}${d.local ? ' (local)' : ''}`
  return definitionsIn(parsed)
    .filter((d) => (debatable ? d.debatable : isDeclared(d)))
    .map(line)
    .sort()
}

/** Of a main kind, whether the text or a macro declares it. */
function isDeclared({ debatable, also }) {
  return !debatable && (!also || also === 'macro-made')
}

/**
 * What every reference must pass. All files go through one batch, so a toolchain starts once.
 *
 * - fixture: a file under fixtures/references/ with every kind, and a non-ASCII name
 * - expected: its outline, written from the source and not from the adapter's output
 * - marked: a second file there, whose comments state each definition's header, last line and `also` (see marks.ts).
 *   It has decorators, a signature of several lines, trailing comments, and all that the reference's `also` names
 *   A third file there, named `signatures`, states parameters and visibility in the same way
 * - renamed: `{ source, expected }` for a file with another extension or none, where the fixture needs its own
 * - kindsInSamples: kinds that only a newer parser reads, which a sample covers instead
 * - tags, topLevel: optional. Tags by name, and the names that `scope: 'top-level'` keeps
 * - broken: invalid source, or { never: why the language has no invalid file }
 * - asciiOnly: why the language allows no non-ASCII name
 * - version: a pattern for the parser's version
 * - missing: the same reference with its toolchain absent, or { peer: package } for one that needs a package
 * - path: the fixture's path in a corpus, where the reference selects files by more than their extension
 * - more: further files, by path, as { source, expected }; `expected: 'rejected'` wants a syntax error, and
 *   `debatable` states the debatable definitions, which `expected` leaves out
 */
export function conformance(title, reference, options) {
  const { fixture, expected, broken, more = {}, path = basename(fixture) } = options
  const text = readFileSync(join(projectRoot, 'fixtures/references', fixture), 'utf8')
  const marked = options.marked && readFileSync(join(projectRoot, 'fixtures/references', options.marked), 'utf8')
  const { renamed = { source: text, expected } } = options
  const folder = join(projectRoot, 'fixtures/references', dirname(fixture))
  const signedName = readdirSync(folder).find((name) => /^signatures\./i.test(name))
  const signed = signedName && readFileSync(join(folder, signedName), 'utf8')
  const samples = cases.filter((sample) => sample.language === reference.language)
  const files = {
    ...(typeof broken === 'string' && { [`0-broken/${path}`]: broken }),
    ...asSaved('', path, text),
    ...(marked && asSaved('marked-', basename(options.marked), marked)),
    ...(signed && { [signedName]: signed }),
    ...Object.fromEntries(OTHER_NAMES.map((name) => [name, renamed.source])),
    [`地図 démo/${path}`]: text,
    [`empty/${path}`]: '',
    ...Object.fromEntries(samples.map(({ file }) => [`cases/${file}`, readFileSync(join(projectRoot, 'fixtures/cases', file))])),
    ...Object.fromEntries(Object.entries(more).map(([name, { source }]) => [name, source])),
  }
  let parsing: ReturnType<typeof parseFiles>
  const parsed = (skip) => {
    parsing ??= parseFiles({ ...reference, files: [...reference.files, ...OTHER_NAMES] }, files)
    return orSkip(skip, parsing)
  }
  const resultOf = async (skip, file) => (await parsed(skip)).results.get(file)

  describe(title, () => {
    test('gives every kind that it declares, and a non-ASCII name where the language has them', async ({ skip }) => {
      const counted = definitionsIn(await resultOf(skip, `plain/${path}`)).filter(({ debatable, also }) => !debatable && !also)
      expect(new Set([...counted.map(({ kind }) => kind), ...(options.kindsInSamples ?? [])])).toEqual(new Set(reference.kinds))
      expect(counted.some(({ name, owner = '' }) => /[^ -~]/.test(name + owner))).toBe(!options.asciiOnly)
    })

    test.for(['plain', 'bom', 'crlf', '地図 démo'])('lists every kind, owner and line: %s', async (variant, { skip }) => {
      expect(outline(await resultOf(skip, `${variant}/${path}`))).toEqual([...expected].sort())
    })

    if (signed) {
      test('gives parameters and visibility', async ({ skip }) => {
        const result = await resultOf(skip, signedName)
        expect(result).not.toHaveProperty('error')
        const countable = definitionsIn(result).filter(({ debatable, also }) => also || !debatable)
        expect(signatures(countable)).toEqual(markedSignatures(signed))
      })
    }

    if (marked) {
      test.for(['plain', 'bom', 'crlf'])('gives headers, last lines and `also`: %s', async (variant, { skip }) => {
        const result = await resultOf(skip, `marked-${variant}/${basename(options.marked)}`)
        expect(result).not.toHaveProperty('error')
        const countable = definitionsIn(result).filter(({ debatable, also }) => also || !debatable)
        expect(extents(countable)).toEqual(extents(markedExtents(marked, reference)))
        expect(new Set(countable.flatMap(({ also }) => also ?? []))).toEqual(new Set(reference.also))
        expect(countable.filter(({ also, debatable }) => also === 'assigned' && !debatable)).toEqual([])
      })
    }

    test('every planted fault is seen, and no other wording is charged', async ({ skip }) => {
      const fixtures = [`plain/${path}`, marked && `marked-plain/${basename(options.marked)}`, signedName].filter(Boolean)
      for (const name of fixtures) {
        const { definitions = await resultOf(skip, name), unread = [] } = await resultOf(skip, name)
        const source = files[name]
        const score = (listings) => scoreListings(reference, definitions, listings, { source, unread })
        const file = { reference, definitions, unread, lines: source.split('\n') }
        expect.soft(plant(file, score, { random: seeded(name), times: PLANTED_IN_A_FILE }).problems, name).toEqual([])
      }
    })

    test.for(OTHER_NAMES)('reads %s as its language', async (name, { skip }) => {
      expect(outline(await resultOf(skip, name))).toEqual([...renamed.expected].sort())
    })

    test('an empty file has no definitions', async ({ skip }) => {
      expect(await resultOf(skip, `empty/${path}`)).toEqual([])
    })

    test('states its version', async ({ skip }) => {
      expect((await parsed(skip)).parser.version).toMatch(options.version)
    })

    if (!broken.never) {
      test('rejects a broken file', async ({ skip }) => {
        expect(await resultOf(skip, `0-broken/${path}`)).toEqual({ reason: 'syntax error', error: expect.stringMatching(/\w/) })
      })
    }

    if (options.tags) {
      test('tags syntax', async ({ skip }) => {
        const definitions = definitionsIn(await resultOf(skip, `plain/${path}`))
        const tagsOf = (name) => [...(definitions.find((d) => d.name === name && isDeclared(d)).tags ?? [])].sort()
        expect(Object.fromEntries(Object.keys(options.tags).map((name) => [name, tagsOf(name)]))).toEqual(options.tags)
      })
    }

    if (options.topLevel) {
      test('marks what is top-level', async ({ skip }) => {
        const { inScope } = await import('../../src/tracks/extraction/rules.js')
        const definitions = definitionsIn(await resultOf(skip, `plain/${path}`))
        const kept = definitions.filter((d) => isDeclared(d) && inScope(d, 'top-level', reference.members))
        expect(kept.map((d) => d.name).sort()).toEqual([...options.topLevel].sort())
      })
    }

    if (options.missing) {
      test('a missing toolchain is unmeasured, with the remedy', async () => {
        const loading = options.missing.peer ? withoutPeers(reference) : loadParser(options.missing, testContext())
        await expect(loading).rejects.toMatchObject({ name: 'Unmeasured', message: expect.stringMatching(/install/) })
        if (options.missing.peer) await expect(loading).rejects.toThrow(new RegExp(`npm install.*${options.missing.peer}`))
      })
    }

    for (const [name, file] of Object.entries(more)) {
      test(name, async ({ skip }) => {
        const result = await resultOf(skip, name)
        if (file.expected === 'rejected') expect(result).toMatchObject({ reason: 'syntax error' })
        else expect(outline(result)).toEqual([...file.expected].sort())
        if (file.debatable) expect(outline(result, true)).toEqual([...file.debatable].sort())
      })
    }

    for (const sample of samples) {
      test(`sample ${sample.file}`, async ({ skip }) => {
        const { parser, results } = await parsed(skip)
        const result = results.get(`cases/${sample.file}`)
        if (isTooOld(parser, sample.minVersion)) expect(result).toMatchObject({ reason: 'syntax error' })
        else expect(outline(result)).toEqual(outline(sample.symbols))
      })
    }
  })
}

function asSaved(prefix, path, text) {
  return {
    [`${prefix}plain/${path}`]: text,
    [`${prefix}bom/${path}`]: `\uFEFF${text}`,
    [`${prefix}crlf/${path}`]: text.replaceAll('\n', '\r\n'),
  }
}

function isTooOld({ name, version }, minVersion) {
  return name !== 'prism' && minVersion !== undefined && version.localeCompare(minVersion, 'en', { numeric: true }) < 0
}

// A project whose own copy of every package is version 0.0.0, which hides ours.
async function withoutPeers(reference) {
  const { peerDependencies } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'))
  const root = mkdtempSync(join(tmpdir(), 'recall-'))
  writeTree(
    root,
    Object.fromEntries(Object.keys(peerDependencies).map((name) => [`node_modules/${name}/package.json`, '{"version":"0.0.0"}'])),
  )
  return loadParser(reference, testContext({ root })).finally(() => rmSync(root, { recursive: true }))
}
