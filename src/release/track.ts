import { RecallError } from '../model/errors.js'
import { ERRORS } from '../model/metric.js'
import { LATENCY, PACKAGE, RELEASE, regressionName, STARTUP } from '../model/release.js'
import type { ArmsTrack, TrackPopulation } from '../tracks/track.js'
import { type ReleaseOptions, releaseSetup } from './options.js'

/** Is the archive about to be published worse, slower or larger than the previous release? */
export function releaseTrack(options: ReleaseOptions): ArmsTrack {
  const setup = releaseSetup(options)
  const populations: TrackPopulation[] = [
    { name: PACKAGE, perRepo: false, metrics: [STARTUP, 'size.packed', 'size.unpacked', ERRORS] },
    ...Object.entries(setup.tracks).flatMap(([key, track]) =>
      track.populations.map(({ name, metrics, perRepo, probed }) => ({
        name: `${key}/${name}`,
        perRepo,
        metrics: probed ? [...metrics, LATENCY] : metrics,
        profiles: track.options.profiles,
      })),
    ),
  ]
  for (const name of Object.keys(setup.waive)) refuseUnknown(name, populations)
  return {
    name: RELEASE,
    options: { profiles: setup.profiles },
    populations,
    openArms: async (context, turns) => (await import('./session.js')).openRelease(setup, context, turns),
  }
}

function refuseUnknown(waived: string, populations: readonly TrackPopulation[]): void {
  if (populations.some(({ name, metrics }) => metrics.some((metric) => regressionName(name, metric) === waived))) return
  const meant = populations.find(({ name }) => waived.startsWith(regressionName(name, '')))
  const choice = meant
    ? `${meant.name} has the metrics ${meant.metrics.join(', ')}`
    : `Write "population > metric"; the populations are ${populations.map(({ name }) => name).join(', ')}`
  throw new RecallError(`release(): waive names ${JSON.stringify(waived)}, which is not measured. ${choice}.`)
}
