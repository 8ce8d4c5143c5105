import type { Suite, Track } from '../tracks/track.js'

/** Turns a track's factory into one that returns the body of a `describe`. */
export function suiteOf<Options>(makeTrack: (options: Options) => Track): (options: Options) => Suite {
  return (options) => Object.assign(() => {}, { track: makeTrack(options) })
}
