import { join } from 'node:path'
import { badgen } from 'badgen'
import { hasErrors } from '../model/metric.js'
import type { Report, Reported } from '../model/report.js'
import { layoutOf } from '../tracks/layouts.js'
import { percent } from './messages/figures.js'
import { visible } from './render/plain.js'
import { gradeOf, headlineOf } from './sections/headline.js'

const COLOURS = { good: 'green', warning: 'yellow', bad: 'red' }

/** A badge for each population, with its figures of the overview. A release and a rival have none. */
export function badgeFiles(folder: string, { measurements }: Report): [path: string, svg: string][] {
  return measurements
    .filter(({ arm, rival }) => !arm && !rival)
    .map((each) => [join(folder, 'badges', nameOf(each)), badgeOf(each)])
}

// A profile that changes the corpus has other figures, and must not replace those of the default one.
function nameOf({ suite, population, profile = 'fast' }: Reported): string {
  const escaped = population.replace(
    /[%/\\:*?"<>|\p{Cc}]/gu,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
  return [suite, escaped, ...(profile === 'fast' ? [] : [profile]), 'svg'].join('.')
}

function badgeOf(measurement: Reported): string {
  const label = visible(`${measurement.suite} ${measurement.population}`)
  // The other style has random ids, so each run would write another file.
  return badgen({ label, ...statusOf(measurement), style: 'flat' })
}

function statusOf(measurement: Reported): { status: string; color: string } {
  if (hasErrors(measurement)) return { status: 'tool errors', color: COLOURS.bad }
  const { headline } = layoutOf(measurement.track)
  const figures = headlineOf(measurement).flatMap((ratio, index) =>
    ratio ? { ratio, name: ratio.name ?? headline[index]?.label } : [],
  )
  const [first] = figures
  if (!first) return { status: 'no figure', color: 'grey' }
  return {
    status: figures.map(({ name, ratio }) => `${name} ${percent(ratio)}`).join(', '),
    color: COLOURS[gradeOf(first.ratio)],
  }
}
