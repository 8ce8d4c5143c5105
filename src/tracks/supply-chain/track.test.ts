import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scoreOf } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { PROJECTS } from '../../corpus/manifests/projects.js'
import { manifests } from '../../corpus/manifests/source.js'
import { findingKey } from '../../model/finding.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { supplyChainTrack } from './track.js'

const ALL = Object.values(PROJECTS).flatMap(({ required }) => required.map(({ name, version }) => ({ name, version })))
const cycloneDx = (components, more) => JSON.stringify({ bomFormat: 'CycloneDX', components, ...more })
const replay = (rows, more) => ({ dependencies: rows, sbom: cycloneDx(rows, more) })
const trackOf = (run) => supplyChainTrack({ corpus: manifests(), populations: { mine: perRepo(run) } })
const score = (run) => scoreOf(trackOf(run))
const shown = (metric) => metric.absent ?? (metric.of ? `${metric.count}/${metric.of}` : metric.count)

/** Every metric that is not perfect. */
function faults({ metrics }) {
  const imperfect = Object.entries(metrics).filter(([, metric]) => metric.count !== (metric.of ?? 0))
  return Object.fromEntries(imperfect.map(([id, metric]) => [id, shown(metric)]))
}

describe.concurrent('supplyChain', () => {
  test('a replay of the truth is perfect, on the metrics that the track declares', async () => {
    const result = await score(() => replay(ALL))
    expect(faults(result)).toEqual({})
    expect(result.findings).toEqual([])
    expect(Object.keys(result.metrics)).toEqual(trackOf(() => ({})).populations[0].metrics)
  })

  test('empty lists score zero, with a finding at the line of each dependency', async () => {
    const result = await score(() => replay([]))
    const shares = Object.entries(result.metrics).filter(([id]) => /^(detected|versions|sbom-coverage)/.test(id))
    expect(shares.map(([, { count }]) => count)).toEqual(Array(31).fill(0))
    expect(result.findings).toContainEqual(
      expect.objectContaining({ metric: 'detected.go', name: 'github.com/google/uuid', file: 'go/go.mod', line: 5 }),
    )
    measurementSchema.parse({ suite: 's', population: 'mine', track: 'supply-chain', ...result })
  })

  test('what is left out is absent, with the reason', async () => {
    const reason = 'the tool gives no SBOM'
    const noSbom = { 'sbom-coverage': reason, 'sbom-identical': reason, 'sbom-equivalent': reason }
    expect(faults(await score(() => ({ dependencies: ALL })))).toEqual(noSbom)
    expect((await score(() => ({}))).metrics).toMatchObject({
      'detected.npm': { absent: expect.any(String) },
      invented: { absent: expect.any(String) },
    })
  })

  const wrongRack = ALL.map((row) => (row.name === 'rack' ? { ...row, version: '2.2.8' } : row))
  test.each([
    ['an invented row', () => replay([...ALL, { name: 'express', version: '4.18.2' }]), { invented: 1 }],
    [
      'an invented row in the SBOM alone',
      () => ({ ...replay([...ALL, { name: 'express' }]), dependencies: ALL }),
      { invented: 1 },
    ],
    ['a duplicate', () => replay([...ALL, ALL[0]]), { duplicated: 1 }],
    ['a wrong version', () => replay(wrongRack), { 'versions.rubygems': '4/5' }],
    ['a gap in the SBOM', () => ({ ...replay(ALL.slice(1)), dependencies: ALL }), { 'sbom-coverage': '82/83' }],
    [
      'a time stamp in whole seconds',
      () => replay(ALL, { metadata: { timestamp: new Date().toISOString().slice(0, 19) } }),
      { 'sbom-identical': '0/1' },
    ],
  ])('%s moves its own metric alone', async (_, run, expected) => {
    const result = await score(run)
    expect(faults(result)).toEqual(expected)
    expect(result.findings.map(({ metric }) => metric)).toEqual(Object.keys(expected))
  })

  test('detecting a dependency with a wrong version adds no finding to having missed it', async () => {
    const keys = async (dependencies) => (await score(() => ({ dependencies }))).findings.map(findingKey)
    expect(await keys([])).toEqual(expect.arrayContaining(await keys(wrongRack)))
  })

  test('the second run has a fresh copy at the same path', async () => {
    const seen = []
    await score(({ root }) => {
      seen.push([root, existsSync(join(root, 'cache'))])
      writeFileSync(join(root, 'cache'), '')
      return replay([])
    })
    expect(seen).toEqual(Array(2).fill([seen[0][0], false]))
  })

  test('nested components count; files, the scanned folder and the one package that SPDX describes do not', async () => {
    const nested = ({ root }) => ({
      sbom: cycloneDx([
        { name: root, components: ALL },
        { type: 'file', name: 'notes.txt' },
      ]),
    })
    expect(faults(await score(nested))).toEqual({})
    const packages = [...ALL, { name: 'the scan' }].map(({ name, version }, id) => ({
      SPDXID: `${id}`,
      name,
      versionInfo: version,
    }))
    const spdx = (documentDescribes) => () => ({ sbom: JSON.stringify({ spdxVersion: 'SPDX-2.3', documentDescribes, packages }) })
    expect(faults(await score(spdx([`${ALL.length}`])))).toEqual({})
    expect(faults(await score(spdx(packages.map(({ SPDXID }) => SPDXID))))).toEqual({ invented: 1 })
  })

  test('a throw is an error and stays in the denominator', async () => {
    const result = await score(() => Promise.reject(new Error('out of memory')))
    expect(faults(result)).toMatchObject({
      errors: 1,
      'detected.npm': '0/7',
      invented: 'the tool failed before it listed anything',
    })
    expect(result.findings).toContainEqual(expect.objectContaining({ metric: 'errors', detail: 'out of memory' }))
  })

  test('a throw in the second run is an error, and no proof of determinism', async () => {
    let runs = 0
    const result = await score(() => (runs++ === 0 ? replay(ALL) : Promise.reject(new Error('locked'))))
    expect(faults(result)).toEqual({ errors: 1, 'sbom-identical': '0/1', 'sbom-equivalent': '0/1' })
  })

  test.each([
    ['<bom/>', 'the SBOM is not JSON'],
    ['{"packages":[]}', 'the SBOM has neither'],
    ['{"bomFormat":"CycloneDX","components":[{"name":7}]}', 'the SBOM is not valid CycloneDX: components[0].name is 7'],
  ])('the SBOM %s is an error', async (sbom, detail) => {
    const { metrics, findings } = await score(() => ({ sbom }))
    expect(metrics.errors.count).toBe(1)
    expect(findings.find(({ metric }) => metric === 'errors').detail).toContain(detail)
  })

  test('misuse is refused with the remedy', async () => {
    await expect(score(() => ({ sbom: {} }))).rejects.toThrow('sbom is an object; expected the text of the SBOM')
    await expect(score(() => [])).rejects.toThrow('expected { dependencies }, { sbom } or both')
    await expect(score(() => ({ deps: [] }))).rejects.toThrow('unknown key: "deps"')
    await expect(score(() => ({ dependencies: [{ package: 'ms' }] }))).rejects.toThrow('expected a name or a purl')
    expect(() => supplyChainTrack({ corpus: dir('.'), populations: { mine: perRepo(() => ({})) } })).toThrow(
      'expected manifests()',
    )
  })
})
