import { hasErrors } from '../../model/metric.js'
import { isUpgrade, type Report, type Reported } from '../../model/report.js'
import type { Block, Tone } from '../render/blocks.js'

/** What "no regressions" must not be taken to cover. It stands with the regressions, so that nobody reads one without the other. */
export function caveats(report: Report): Block[] {
  const notEnforced = report.measurements.filter(({ floors }) => floors && 'notEnforced' in floors)
  const unmeasured = report.unmeasured.filter(({ suite, rival }) => suite !== undefined && !rival)
  return [
    ...failureCaveats(report),
    ...line('Floors not enforced', notEnforced.map(nameOf), 'warning'),
    ...line('Unmeasured', unmeasured.map(nameOf), 'warning'),
  ]
}

/** What fails a run though it is no regression. */
export function failureCaveats({ measurements }: Report): Block[] {
  const where = (test: (measurement: Reported) => unknown) => measurements.filter(test).map(nameOf)
  const broken = measurements.flatMap((each) =>
    Object.entries(each.floors && 'bounds' in each.floors ? each.floors.bounds : {}).flatMap(([id, { holds }]) =>
      holds ? [] : `${nameOf(each)} > ${id}`,
    ),
  )
  const lines: [string, string[], Tone][] = [
    ['Floors not met', broken, 'bad'],
    ['Tool errors', where((each) => hasErrors(each) && !each.rival), 'bad'],
    ['Corpus or rules changed', where(({ comparison }) => comparison?.changes.some((change) => !isUpgrade(change))), 'warning'],
  ]
  return lines.flatMap((each) => line(...each))
}

function line(title: string, names: readonly string[], tone: Tone): Block[] {
  return names.length > 0 ? [{ type: 'text', text: `${title}: ${[...new Set(names)].join(', ')}.`, tone }] : []
}

function nameOf({ suite, population }: { suite?: string; population?: string }): string {
  return `${suite} > ${population}`
}
