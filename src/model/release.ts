/** The track of a release's own figures, and their population. */
export const RELEASE = 'release'
export const PACKAGE = 'package'

/** The timings that are taken in interleaved pairs. They are few, since each has its own chance of a false alarm. */
export const STARTUP = 'startup'
export const LATENCY = 'latency.round'

/** What `waive` calls a regression. */
export function regressionName(population: string, metric: string): string {
  return `${population} > ${metric}`
}

/** In the provenance of an arm with errors: the packages whose install scripts did not run. */
export const UNBUILT = 'install scripts not run'
