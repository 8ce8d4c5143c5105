import { z } from 'zod'
import { messageOf } from '../../model/errors.js'
import { firstProblem } from '../../model/validate.js'
import { clean } from '../../system/files/text.js'
import { type Row, rowOf } from './row.js'

export interface Sbom {
  text: string
  format: 'CycloneDX' | 'SPDX'
  document: unknown
  rows: Row[]
}

const text = z.string().nullish()

const componentSchema = z.object({
  type: text,
  group: text,
  name: z.string(),
  version: text,
  purl: text,
  get components() {
    return z.array(componentSchema).nullish()
  },
})

const cycloneDxSchema = z.object({ components: z.array(componentSchema).nullish() })

const spdxSchema = z.object({
  documentDescribes: z.array(z.string()).nullish(),
  relationships: z.array(z.object({ spdxElementId: text, relationshipType: text, relatedSpdxElement: text })).nullish(),
  packages: z
    .array(
      z.object({
        SPDXID: text,
        name: z.string(),
        versionInfo: text,
        externalRefs: z.array(z.object({ referenceType: text, referenceLocator: text })).nullish(),
      }),
    )
    .nullish(),
})

const headSchema = z.union([
  z.object({ bomFormat: z.literal('CycloneDX') }),
  z.object({ spdxVersion: z.string().startsWith('SPDX-2') }),
])

/** Reads CycloneDX or SPDX 2 JSON. One that cannot be read is the tool's error, never an empty list. */
export function readSbom(text: string): Sbom | { error: string } {
  let document: unknown
  try {
    document = JSON.parse(clean(text))
  } catch (error) {
    return {
      error: `the SBOM is not JSON (${messageOf(error)}). Export CycloneDX or SPDX 2 as JSON, and return the file's text.`,
    }
  }
  const head = headSchema.safeParse(document).data
  if (!head) return { error: 'the SBOM has neither "bomFormat": "CycloneDX" nor "spdxVersion": "SPDX-2.x". Export one of those.' }
  const format = 'bomFormat' in head ? 'CycloneDX' : 'SPDX'
  const rows = (
    format === 'CycloneDX'
      ? cycloneDxSchema.transform(({ components }) => componentRows(components))
      : spdxSchema.transform(packageRows)
  ).safeParse(document)
  if (!rows.success) return { error: `the SBOM is not valid ${format}: ${firstProblem(rows.error, document).message}` }
  return { text, format, document, rows: rows.data }
}

function componentRows(components: z.infer<typeof cycloneDxSchema>['components']): Row[] {
  return (components ?? []).flatMap(({ type, group, name, version, purl, components: nested }) => [
    ...(type === 'file' ? [] : [rowOf({ name: group ? `${group}/${name}` : name, version, purl })]),
    ...componentRows(nested),
  ])
}

function packageRows({ packages, documentDescribes, relationships }: z.infer<typeof spdxSchema>): Row[] {
  const described = new Set(documentDescribes)
  for (const { spdxElementId, relationshipType, relatedSpdxElement } of relationships ?? []) {
    if (relationshipType === 'DESCRIBES' && relatedSpdxElement) described.add(relatedSpdxElement)
    if (relationshipType === 'DESCRIBED_BY' && spdxElementId) described.add(spdxElementId)
  }
  return (packages ?? []).map(({ SPDXID, name, versionInfo, externalRefs }) => {
    const purl = externalRefs?.find(({ referenceType }) => referenceType === 'purl')?.referenceLocator
    // A document that describes many packages says nothing by it, and must not hide invented ones that way.
    const subject = described.size === 1 && described.has(SPDXID ?? '')
    return { ...rowOf({ name, version: versionInfo, purl }), ...(subject && { subject }) }
  })
}
