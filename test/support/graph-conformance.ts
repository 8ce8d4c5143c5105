import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dir } from '../../src/corpus/dir.js'
import { loadCorpus } from '../../src/corpus/load.js'
import { bindSource } from '../../src/references/graph/bind.js'
import { judgeSource } from '../../src/tracks/graph/judge/source.js'
import { fateOf } from '../../src/tracks/graph/real/notes.js'
import { arrangeTruth } from '../../src/tracks/graph/truth/truth.js'
import { orSkip, testContext, writeTree } from './context.js'
import { plantFaults } from './planted-edges.mjs'

/** Binds these files past the cache, in a folder whose name has a space and an accent. */
export async function bindFiles(reference, files, sourceOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'recall tést '))
  try {
    writeTree(join(folder, 'source'), files)
    const binder = await reference.graph(testContext())
    const context = testContext({ cacheDir: join(folder, 'cache') })
    const { sources } = await loadCorpus([dir(join(folder, 'source'), sourceOptions)], reference.files, context)
    const bind = (job) => binder.bind({ ...job, context: testContext() })
    const bound = await bindSource(reference.language, { ...binder, bind }, sources[0], context)
    return { binder, truth: arrangeTruth(bound.files, sourceOf(files), reference), rejected: bound.rejected }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** A path at which a fixture's build script or plugin would leave a file, if it were run. */
export function markerPath() {
  return join(tmpdir(), `recall-marker-${randomUUID()}`)
}

/** The text of each file, as `arrangeTruth` takes it. */
export function sourceOf(files) {
  return {
    linesOf: (file) => String(files[file] ?? '').split('\n'),
    has: (path) => Object.keys(files).some((file) => file === path || file.startsWith(`${path}/`)),
  }
}

const nameOf = ({ kind, file, label }) => `${file}#${kind === 'file' ? '' : label}`

/** The true edges, as `graphConformance` states them. */
export function trueEdges({ truth }) {
  const { imports, inherits } = judgeSource({}, truth)
  return {
    calls: truth.calls.map(({ from, to, shape, site }) => `${nameOf(from)} -> ${nameOf(to)} ${shape} ${site.line}`).sort(),
    imports: imports.all.map(({ file, name }) => `${file} -> ${name}`).sort(),
    inherits: inherits.all.map(({ from, to }) => `${nameOf(from)} -> ${nameOf(to)}`).sort(),
  }
}

function edgeOf(list, text) {
  const [from, to] = text.split(' -> ')
  const refOf = (end) => ({ file: end.slice(0, end.indexOf('#')), name: end.slice(end.indexOf('#') + 1) })
  return list === 'imports' ? { from, to } : { from: refOf(from), to: refOf(to) }
}

/** What the scorer says of one listed edge: matched, contradicted, unjudged or neutral. */
export function verdictOn({ truth }, list, text) {
  const judged = judgeSource({ [list]: [edgeOf(list, text)] }, truth)
  const parts = list === 'calls' ? [judged.calls, judged.loops] : [judged[list]]
  if (parts.some(({ matched }) => matched > 0)) return 'matched'
  return ['contradicted', 'unjudged'].find((verdict) => parts.some((part) => part[verdict].length > 0)) ?? 'neutral'
}

/**
 * What every graph reference must pass. The toolchain starts twice: on the files, and on them with a BOM and CRLF.
 * An end is `file#Owner.name`, with the nearest owner only. Write what is expected from the source, not from the output.
 *
 * - files: the source, by path. It needs a non-ASCII function name among its calls
 * - rejected: those of its files that have a syntax error; at least one
 * - calls: every true edge of any sort, with its shape and its site's line: 'a.ts#A.run -> b.ts#help plain 7'. A construction
 *   ends at the type ('… -> b.ts#B new 7'), a mention has the shape `mention`, and a call outside any function starts at the
 *   innermost definition that holds it, or else at the file: 'a.ts# -> b.ts#help plain 9'
 * - imports: every true import: 'a.ts -> b.ts', or for a package its name as written: 'a.go -> example.com/m/b'
 * - inherits: every true base: 'a.ts#A -> b.ts#B'
 * - verdicts: { calls, imports, inherits }, each from a listed edge to matched, contradicted, unjudged or neutral.
 *   Cover at least a namesake in an unrelated type, a built-in's namesake, an implementation, and a missing dependency
 * - version: a pattern for the compiler's version
 * - source: optional. `include` and `exclude`
 * - startsOnce: optional. For a binder that works on a clean copy: only the files with a BOM and CRLF are bound
 * - noBom: optional. Extensions of files that may not start with a BOM, such as ['.mod']
 *
 * Returns a way for further tests to await the binding.
 */
export function graphConformance(title, reference, options) {
  const { files, calls, imports, inherits, verdicts, noBom = [] } = options
  const expected = { calls: [...calls].sort(), imports: [...imports].sort(), inherits: [...inherits].sort() }
  const saved = Object.fromEntries(
    Object.entries(files).map(([path, text]) => {
      const bom = noBom.some((extension) => path.endsWith(extension)) ? '' : '\uFEFF'
      return [path, bom + text.replaceAll('\n', '\r\n')]
    }),
  )
  let binding: ReturnType<typeof bindFiles>
  const bound = (skip) => {
    binding ??= bindFiles(reference, options.startsOnce ? saved : files, options.source)
    return orSkip(skip, binding)
  }

  describe(title, () => {
    test('the fixture has a non-ASCII name, a broken file, and an edge of each verdict', () => {
      expect(calls.some((call) => /[^ -~]/.test(call))).toBe(true)
      expect(options.rejected).not.toEqual([])
      expect(Object.values(verdicts.calls)).toEqual(expect.arrayContaining(['contradicted', 'unjudged', 'neutral']))
    })

    test.for(['calls', 'imports', 'inherits'])('binds exactly the true %s', async (list, { skip }) => {
      expect(trueEdges(await bound(skip))[list]).toEqual(expected[list])
    })

    test('states its version, and rejects only what does not parse', async ({ skip }) => {
      const { binder, rejected } = await bound(skip)
      expect(binder.version).toMatch(options.version)
      expect(rejected.map(({ file }) => file)).toEqual([...options.rejected].sort())
    })

    test('each true call is matched when it is listed', async ({ skip }) => {
      const known = await bound(skip)
      const edges = calls.map((call) => call.replace(/ \w+ \d+$/, ''))
      expect(edges.filter((edge) => verdictOn(known, 'calls', edge) !== 'matched')).toEqual([])
    })

    test('the truth as an answer has no finding, and any edge dropped, reversed or sent to a namesake gives one', async ({
      skip,
    }) => {
      const { planted, problems } = plantFaults((await bound(skip)).truth, judgeSource)
      expect(problems).toEqual([])
      expect(planted).toBeGreaterThan(calls.length)
    })

    test('every site that is bound inside the corpus is in a recall', async ({ skip }) => {
      const { truth } = await bound(skip)
      const { calls, loops } = judgeSource({}, truth)
      const counted = new Set([...calls.all, ...loops.all])
      const inside = truth.sites.filter(({ to }) => !['other', undefined].includes(truth.entities.byId(to)?.kind))
      expect(inside.filter((site) => fateOf(site, truth) !== 'counted' || !counted.has(truth.callAt(site)))).toEqual([])
    })

    test('every edge between two definitions is matched, contradicted, unjudged, neutral or a repeat', async ({ skip }) => {
      const { truth } = await bound(skip)
      const known = truth.entities.all.slice(0, 12).map(({ file, name, line }) => ({ file, name, line }))
      const [{ file }] = known
      const ends = [...known, { file }, { file, name: 'banana' }, { file: 'gone', name: 'f' }]
      const edges = ends.flatMap((from) => ends.map((to) => ({ from, to })))
      const paths = edges.map(({ from, to }) => ({ from: from.file, to: to.file }))
      const { calls, loops, imports, inherits } = judgeSource({ calls: edges, imports: paths, inherits: edges }, truth)
      const total = (part) => part.matched + part.contradicted.length + part.unjudged.length + part.neutral.length + part.repeats
      expect([total(calls) + total(loops), total(imports), total(inherits)]).toEqual(Array(3).fill(edges.length))
    })

    test.for(Object.keys(verdicts))('judges listed %s', async (list, { skip }) => {
      const known = await bound(skip)
      const judged = Object.keys(verdicts[list]).map((edge) => [edge, verdictOn(known, list, edge)])
      expect(Object.fromEntries(judged)).toEqual(verdicts[list])
    })

    test('a BOM and CRLF change nothing', async ({ skip }) => {
      const known = options.startsOnce ? bound(skip) : orSkip(skip, bindFiles(reference, saved, options.source))
      expect(trueEdges(await known)).toEqual(expected)
    })
  })
  return bound
}
