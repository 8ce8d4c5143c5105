/** The names of the traits that hold, as a definition's `tags`. */
export function tagsOf(traits: Record<string, unknown>): string[] {
  return Object.keys(traits).filter((tag) => traits[tag])
}
