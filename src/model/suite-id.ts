import { RecallError } from './errors.js'

const LONGEST_BYTES = 200

/** Letters and digits of any script, joined by dashes. Nothing in it can steer a path. */
export function slug(title: string): string {
  // Else C, C++ and C# would share one floors file.
  const spelled = title
    .normalize('NFC')
    .toLowerCase()
    .replace(/(?<=\w)\+\+/g, 'pp')
    .replace(/(?<=\w)#(?!\w)/g, 'sharp')
  return (spelled.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join('-')
}

/** A suite's id, which names its floors file. */
export function suiteId(title: string): string {
  const id = slug(title)
  if (id && new TextEncoder().encode(id).length <= LONGEST_BYTES && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(id)) return id
  throw new RecallError(
    `The title ${JSON.stringify(title.slice(0, 80))} cannot name a floors file. Give the suite a short title with a letter or digit in it.`,
  )
}
