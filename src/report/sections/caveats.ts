import { hasErrors } from '../../model/metric.js'
import type { Report, Reported } from '../../model/report.js'
import type { Block, Tone } from '../render/blocks.js'

/** What "no regressions" must not be taken to cover. It stands with the regressions, so that nobody reads one without the other. */
export function caveats({ measurements, unmeasured }: Report): Block[] {
  const nameOf = ({ suite, population }: { suite?: string; population?: string }) => `${suite} > ${population}`
  const where = (test: (measurement: Reported) => unknown) => measurements.filter(test).map(nameOf)
  const broken = measurements.flatMap((each) =>
    Object.entries(each.floors && 'bounds' in each.floors ? each.floors.bounds : {}).flatMap(([id, { holds }]) =>
      holds ? [] : `${nameOf(each)} > ${id}`,
    ),
  )
  const lines: [string, string[], Tone][] = [
    ['Floors not met', broken, 'bad'],
    ['Tool errors', where(hasErrors), 'bad'],
    [
      'Corpus or rules changed',
      where(({ comparison }) => comparison?.changes.some(({ type }) => type !== 'reference')),
      'warning',
    ],
    ['Floors not enforced', where(({ floors }) => floors && 'notEnforced' in floors), 'warning'],
    ['Unmeasured', unmeasured.filter(({ suite }) => suite !== undefined).map(nameOf), 'warning'],
  ]
  return lines.flatMap(([title, names, tone]) =>
    names.length > 0 ? { type: 'text', text: `${title}: ${[...new Set(names)].join(', ')}.`, tone } : [],
  )
}
