/** One file's definitions, each with what became of it. */
export interface Explanation {
  source: string
  file: string
  /** What the tool threw on this file. */
  error?: string
  definitions: { name: string; kind: string; outcome: string; line?: number; text?: string; detail?: string; tags: string[] }[]
}

export interface ShrinkTarget {
  file?: string
  /** A name, `Owner.name`, or a line number. */
  name?: string
}

/** A few lines in which the tool still misses a definition. */
export interface Shrunk {
  file: string
  name: string
  kind: string
  outcome: string
  tags: string[]
  linesBefore: number
  base64: string
}
