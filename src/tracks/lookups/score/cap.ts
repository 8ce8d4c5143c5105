/** One answer that is a list: how long it is, and how long a complete one would be. */
export interface Length {
  listed: number
  wanted: number
}

const BY_CHANCE = 2

/**
 * The length at which a tool cuts its answers, if it seems to: none is longer, and some that long should be. One or two
 * may be so by chance, unless the length is a multiple of ten.
 */
export function capOf(lengths: readonly Length[]): number | undefined {
  const longest = lengths.reduce((most, { listed }) => Math.max(most, listed), 0)
  const cut = lengths.filter(({ listed, wanted }) => listed === longest && wanted > longest)
  return longest > 0 && cut.length > (longest % 10 === 0 ? 0 : BY_CHANCE) ? longest : undefined
}

export function capText(cap: number): string {
  return `every answer stops at ${cap}`
}
