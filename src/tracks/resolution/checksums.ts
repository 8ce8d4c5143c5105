import { crc32 } from 'node:zlib'
import { CANDIDATE_SIZE, nextReference, REFERENCE_HEAD, type ToolAnswers } from './tool-answers.js'

/**
 * A tool's answers for one source, small enough to be hashed: there may be millions. Each file has the sum of its records'
 * checksums, which is the same in any order. The tool's name and version are no part of what it answered.
 */
export function checksumsOf({ meta: { tool: _tool, ...meta }, files, sites, labels }: ToolAnswers): unknown {
  const ofSite = sites.map(({ path, line, column, name, kind, owner }) =>
    crc32([path, line, column, name, kind, owner].join('\0')),
  )
  const ofLabel = labels.map((label) => crc32(label))
  const sums = Array.from(files.values(), ({ path, isHeld, sites, references }) => {
    let sum = 0
    for (const { id } of sites.values()) sum += ofSite[id] as number
    for (let start = 0; start < references.length; start = nextReference(references, start)) {
      const at = (offset: number) => references[start + offset] as number
      let checksum = mixed(mixed(mixed(0, at(0)), at(1)), ofLabel[at(2)] as number)
      for (let offset = REFERENCE_HEAD; start + offset < nextReference(references, start); offset += CANDIDATE_SIZE) {
        checksum = mixed(mixed(checksum, ofSite[at(offset)] as number), ofLabel[at(offset + 2)] as number)
        score.setFloat64(0, at(offset + 1))
        checksum = mixed(mixed(checksum, score.getInt32(0)), score.getInt32(4))
      }
      sum += checksum
    }
    return { path, isHeld, sum }
  })
  return { meta, files: sums }
}

const score = new DataView(new ArrayBuffer(8))

/** MurmurHash3's finaliser, over what came before and one more word. */
function mixed(before: number, word: number): number {
  let bits = (Math.imul(before, 31) + 1) ^ word
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return (bits ^ (bits >>> 16)) >>> 0
}
