import { z } from 'zod'
import { parsePurl } from './purl.js'

/** One dependency as a scanner lists it. It needs a name or a purl. */
export interface Dependency {
  name?: string | null | undefined
  version?: string | null | undefined
  /** Its name and ecosystem are taken over `name`, which may be an alias. */
  purl?: string | null | undefined
}

export const dependencySchema = z
  .object({ name: z.string().nullish(), version: z.string().nullish(), purl: z.string().nullish() })
  .refine(({ name, purl }) => name || purl, 'expected a name or a purl') satisfies z.ZodType<Dependency>

/** A listed dependency or an SBOM's component, in one form. */
export interface Row {
  name: string
  /** The purl's type. */
  type: string | undefined
  /** What the row and its purl give as the version. Each must be right. */
  versions: string[]
  /** The SBOM says that this is what it describes. */
  subject?: boolean
}

export function rowOf({ name, version, purl }: Dependency): Row {
  const parsed = purl ? parsePurl(purl) : undefined
  const versions = [version, parsed?.version].filter((each): each is string => Boolean(each) && each !== 'NOASSERTION')
  return { name: parsed?.name ?? (name || purl || ''), type: parsed?.type, versions: [...new Set(versions)] }
}
