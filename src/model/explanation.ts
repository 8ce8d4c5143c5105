/** One file's definitions, each with what became of it. */
export interface Explanation {
  source: string
  file: string
  /** What the tool threw on this file. */
  error?: string
  definitions: { name: string; kind: string; outcome: string; line?: number; text?: string; detail?: string; tags: string[] }[]
}

/** An edit after which an index was wrong. */
export interface ExplainedStep {
  source: string
  title: string
  diff?: string
  facts: { what: string; file: string; name: string; detail?: string | undefined; count?: number | undefined }[]
  error?: string | undefined
  /** The folder that holds its updated and its clean copy. */
  keptIn?: string | undefined
}

export interface StepsRequest {
  file?: string | undefined
  /** An absolute path, under which the copies of each explained step are kept. */
  keep?: string | undefined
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
