import type { Definition } from '../../model/definition.js'
import type { Arm } from '../population.js'

export interface FileInput {
  /** The file's text as it is saved, with its BOM and line endings. */
  source: string
  /** From the source's root, with `/`. */
  path: string
  /** In the corpus itself, so only read it. */
  absolutePath: string
  /** Set inside `release()`. */
  arm: Arm | undefined
}

export type Extractor = (file: FileInput) => readonly Definition[] | Promise<readonly Definition[]>
