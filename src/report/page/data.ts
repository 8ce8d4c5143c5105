/** What the page's script is given, as JSON. Every string is safe to show. */
export interface PageSuite {
  id: string
  files: PageFile[]
  populations: string[]
  sources: string[]
  metrics: string[]
  omitted: OmittedFindings[]
}

/** Findings that the report counts and does not keep. */
export interface OmittedFindings {
  population: string
  metric: string
  source: string
  count: number
}

export interface PageFile {
  source: string
  file: string
  /** As lists show it. */
  place: string
  findings: PageFinding[]
  /** The whole file, or why the page lacks it. */
  content: { text: string } | { missing: string }
}

export interface PageFinding {
  population: string
  metric: string
  what: string
  name: string
  /** `miss`, `invention` or `position`. */
  mark?: string | undefined
  /** How many items it stands for, if not one. */
  count?: number | undefined
  line?: number | undefined
  remark?: string | undefined
  /** What it shares with other findings, as the tables word it. */
  traits?: string[] | undefined
  /** Its source line, where the page lacks the file. */
  code?: string | undefined
}
