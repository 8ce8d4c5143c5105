import type { Id } from '../../../graph/contract.js'
import { lineFinder } from '../../../lines.js'
import type { Analysis, Region, Target } from './analysis.js'

/** A file's analysis, arranged for reading its code. */
export interface Code extends Analysis {
  /** Its text, with spaces for each comment and for what a string holds. */
  bare: string
  /** The regions that are one name, outside comments. */
  names: Name[]
  lineOf(offset: number): number
}

export interface Name extends Region {
  text: string
  target: Target | undefined
}

const WORD = /^[A-Za-z_$][\w$]*$/

export function codeOf(analysis: Analysis): Code {
  const { text, regions, targets } = analysis
  let bare = ''
  for (const { type, offset, length } of regions) {
    if (!/^COMMENT_|^LITERAL_STRING$/.test(type) || offset < bare.length) continue
    bare += text.slice(bare.length, offset) + text.slice(offset, offset + length).replace(/[^\n]/g, ' ')
  }
  bare += text.slice(bare.length)
  const names = regions
    .map((region) => ({
      ...region,
      text: bare.slice(region.offset, region.offset + region.length),
      target: targets.get(region.offset),
    }))
    .filter(({ text, type }) => WORD.test(text) && !type.startsWith('LITERAL_'))
  return { ...analysis, bare, names, lineOf: lineFinder(text) }
}

export function idOf({ file, offset }: Omit<Target, 'kind'>): Id {
  return `${file}:${offset}`
}
