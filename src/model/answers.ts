/** By source and then by file, a hash of what a population answered. An answer for the whole source has the file `''`. */
export type Answers = Record<string, Record<string, string>>

export const ANSWER_HASH_LENGTH = 12

/** One hash for several, in any order. It is their sum, so that it can be taken over only some files. */
export function sumOfHashes(hashes: Iterable<string>): string {
  let sum = 0
  for (const hash of hashes) sum = (sum + Number.parseInt(hash, 16)) % 16 ** ANSWER_HASH_LENGTH
  return sum.toString(16).padStart(ANSWER_HASH_LENGTH, '0')
}

/** One hash for each source, as floors keep them. */
export function hashesBySource(answers: Answers): Record<string, string> {
  return Object.fromEntries(Object.entries(answers).map(([source, byFile]) => [source, sumOfHashes(Object.values(byFile))]))
}
