import { countOf, toolError } from '../../model/finding.js'
import type { Score, Table } from '../../model/measurement.js'
import { defects, ERRORS, type Metrics, ratio } from '../../model/metric.js'
import { type Item, rowDefects } from './defects.js'
import { compareExports } from './determinism.js'
import { hasVersion, type Matching, matchRows } from './match.js'
import { metricIds, SBOM_METRICS } from './metrics.js'
import type { Row } from './row.js'
import type { Sbom } from './sbom.js'
import type { Known, Truth } from './truth.js'

/** What a population gave in its two runs. `failed` stands for what it would have given, and scores zero. */
export interface Scan {
  dependencies?: Row[] | 'failed'
  sbom?: Sbom | 'failed'
  secondSbom?: Sbom
  errors: string[]
}

interface Part {
  metrics: Metrics
  items: Item[]
  tables?: Table[]
}

export function scoreScan(scan: Scan, truth: Truth, source: string): Pick<Score, 'metrics' | 'findings' | 'tables'> {
  const match = (rows: Row[] | 'failed' | undefined) => rows && matchRows(rows === 'failed' ? [] : rows, truth)
  const sbomRows = typeof scan.sbom === 'object' ? scan.sbom.rows : scan.sbom
  const [inList, inSbom] = [match(scan.dependencies), match(sbomRows)]
  const primary = inList ?? inSbom
  const parts: Part[] = [
    primary ? detection(primary, truth) : absent(metricIds(truth.ecosystems), 'the tool gives no dependencies and no SBOM'),
    inSbom ? coverage(inSbom, truth) : absent(SBOM_METRICS, 'the tool gives no SBOM'),
    ...(inSbom ? [determinism(scan)] : []),
    {
      metrics: { [ERRORS]: defects(scan.errors.length) },
      items: scan.errors.map((error) => toolError(source, error)),
    },
  ]
  if ([scan.dependencies, sbomRows].some(Array.isArray)) {
    const items = rowDefects(
      [inList, inSbom].filter((each) => each !== undefined),
      truth,
    )
    const count = (id: string) => defects(countOf(items.filter(({ metric }) => metric === id)))
    parts.push({ metrics: { invented: count('invented'), duplicated: count('duplicated') }, items })
  } else if (primary) parts.push(absent(['invented', 'duplicated'], 'the tool failed before it listed anything'))
  const metrics: Metrics = Object.assign({}, ...parts.map((part) => part.metrics))
  const order = metricIds(truth.ecosystems)
  return {
    metrics: Object.fromEntries(Object.entries(metrics).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))),
    findings: parts.flatMap(({ items }) => items.map((item) => ({ ...item, source }))),
    tables: parts.flatMap(({ tables = [] }) => tables),
  }
}

function absent(ids: string[], reason: string): Part {
  return { metrics: Object.fromEntries(ids.map((id) => [id, { absent: reason }])), items: [] }
}

function detection({ listed }: Matching, truth: Truth): Part {
  const metrics: Metrics = {}
  const items: Item[] = []
  const rows: Table['rows'] = []
  for (const ecosystem of truth.ecosystems) {
    const required = truth.packages.filter((known) => known.required && known.ecosystem === ecosystem)
    const locked = required.filter(({ version }) => version !== undefined)
    const missed = required.filter((known) => !listed.has(known))
    // Missed ones too: detecting one at last, with a wrong version, is then neither a drop nor a new finding.
    const inexact = locked.filter((known) => !hasVersion(listed.get(known), known))
    metrics[`detected.${ecosystem}`] = ratio(required.length - missed.length, required.length, 'none in the corpus')
    metrics[`versions.${ecosystem}`] = ratio(locked.length - inexact.length, locked.length, 'none in the corpus')
    items.push(...missed.map((known) => itemFor(known, `detected.${ecosystem}`, 'missing dependency')))
    const faults = inexact.map((known) => ({
      ...itemFor(known, `versions.${ecosystem}`, 'missing version'),
      ...versionFault(known, listed.get(known)),
    }))
    items.push(...faults)
    const [wrong = 0, none = 0] = ['wrong version', 'no version'].map(
      (each) => faults.filter(({ outcome }) => outcome === each).length,
    )
    rows.push([ecosystem, required.length - missed.length - wrong - none, wrong, none, missed.length, required.length])
  }
  const columns = ['ecosystem', 'right', 'wrong version', 'no version', 'missed', 'all']
  return { metrics, items, tables: [{ title: 'Outcomes', columns, rows, detail: true }] }
}

function versionFault({ version }: Known, row: Row | undefined): Pick<Item, 'outcome' | 'detail'> {
  if (!row) return { outcome: 'missed' }
  if (row.versions.length === 0) return { outcome: 'no version', detail: `listed with no version; it is ${version}` }
  return { outcome: 'wrong version', detail: `listed as ${row.versions.join(' and ')}; it is ${version}` }
}

function coverage({ listed }: Matching, truth: Truth): Part {
  const required = truth.packages.filter((known) => known.required)
  const missed = required.filter((known) => !listed.has(known))
  const covered = required.length - missed.length
  const withPurl = required.filter((known) => listed.get(known)?.type).length
  return {
    metrics: { 'sbom-coverage': ratio(covered, required.length, 'none in the corpus') },
    items: missed.map((known) => itemFor(known, 'sbom-coverage', 'missing component')),
    tables: [
      {
        title: 'Dependencies in the SBOM',
        columns: ['with a purl', 'without'],
        rows: [[withPurl, covered - withPurl]],
        detail: true,
      },
    ],
  }
}

function determinism({ sbom, secondSbom }: Scan): Part {
  const result = typeof sbom === 'object' && secondSbom ? compareExports(sbom, secondSbom) : undefined
  const [identical, equivalent] = [result?.level === 'identical', result !== undefined && result.level !== 'different']
  // One finding for each metric, with the paths outside its key: which of them differ can be a matter of chance.
  const item = (metric: string, what: string, paths: string[] | undefined): Item => ({
    metric,
    what,
    file: '',
    name: 'SBOM',
    detail: paths ? `two exports differ at ${paths.join(', ')}`.slice(0, 1000) : 'there are no two exports to compare',
  })
  const paths = [...new Set([...(result?.paths ?? []), ...(result?.contentPaths ?? [])])]
  const rows = paths.map((path) => [path, result?.contentPaths.includes(path) ? 'yes' : 'no'])
  return {
    metrics: { 'sbom-identical': { count: Number(identical), of: 1 }, 'sbom-equivalent': { count: Number(equivalent), of: 1 } },
    items: [
      ...(identical ? [] : [item('sbom-identical', 'unstable bytes', result?.paths)]),
      ...(equivalent ? [] : [item('sbom-equivalent', 'unstable content', result?.contentPaths)]),
    ],
    tables: rows.length > 0 ? [{ title: 'Where two exports differ', columns: ['path', 'changes the content'], rows }] : [],
  }
}

function itemFor({ name, place, trap }: Known, metric: string, what: string): Item {
  return { metric, what, name, ...place, ...(trap && { tags: [trap] }) }
}
