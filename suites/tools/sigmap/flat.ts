import type { Definition } from 'vitest-recall'

/** One form of line, and what its groups define. A form that defines nothing has no second item. */
type Form = [pattern: RegExp, read?: (...groups: string[]) => Definition | Definition[]]

const OMISSION: Form = [/^… \+\d+ more/]

/** Reads an extractor whose lines stand alone. A line that it cannot read throws. */
function flatReader(...forms: Form[]): (lines: string[]) => Definition[] {
  return (lines) =>
    lines.flatMap((line) => {
      for (const [pattern, read] of [OMISSION, ...forms]) {
        const groups = pattern.exec(line)?.slice(1)
        if (groups) return read?.(...groups) ?? []
      }
      throw new Error(`Cannot read SigMap's line ${JSON.stringify(line)}`)
    })
}

const as = (kind: string) => (name: string) => ({ name, kind })
const asWorded = (kind: string, name: string) => ({ name, kind: kind.toLowerCase() })

// SigMap shows markup as it is written, and the references decode it.
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
const asMarkup = (kind: string) => (text: string) =>
  as(kind)(text.replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity))

/** From the lines of the extractors for schemas, markup and configuration to definitions. */
export const flatReaders = {
  css: flatReader(
    [/^var (.+)/, as('custom-property')],
    [/^\$var \$(.+)/, as('variable')],
    [/^@(mixin|function) ([\w-]+)/, asWorded],
    [/^\.(.+)/, as('class')],
  ),
  graphql: flatReader(
    [/^(type|interface|input|enum|union|scalar|fragment) (\w+)/, asWorded],
    [/^extend \w+ (\w+)/, as('extension')],
    [/^(?:query|mutation|subscription) (\w+)/, as('operation')],
    [/^schema /],
  ),
  html: flatReader(
    [/^title: (.+)/s, (text) => asMarkup('title')(text.replace(/\s+/g, ' '))],
    [/^\w+#(\w+)/, as('id')],
    [/^(title: $|data-)/],
  ),
  markdown: flatReader([/^h\d (.+?)(?: #+)?$/, as('heading')], [/^code-fence /]),
  properties: flatReader([/^key (.+)/, (key) => as('key')(key.replace(/\\([ :=#!\\])/g, '$1'))], [/^group /]),
  protobuf: flatReader([/^(package|message|enum|service|rpc|oneof) ([\w.]+)/, asWorded], [/^(syntax|extend) /]),
  // A name keeps its schema and some of its quotes: `TABLE stripe"."charges`.
  sql: flatReader([/^([A-Z]+) ([^ (]*)/, (kind, name) => asWorded(kind, name.replace(/.*\.(?=.)|["`[\]]/g, '') || '?')]),
  toml: flatReader(
    [
      /^table \[+(.+?)\]+$/s,
      (header) =>
        as('table')((header.match(/"[^"]*"|'[^']*'|[^\s.]+/g) ?? []).map((key) => key.replace(/^["']|["']$/g, '')).join('.')),
    ],
    [/^key (.+)/, as('key')],
  ),
  xml: flatReader(
    [/^root (.+)/, as('root')],
    [/^[\w:.-]+#(.+)/s, asMarkup('id')],
    [/^[\w:.-]+\[name=(.+)\]$/s, asMarkup('name')],
    [/^(tag|[\w:.-]+ ->) /],
  ),
  yaml: flatReader(
    [/^keys: \[(.+)\]$/, (keys) => keys.split(', ').map(as('key'))],
    [/^(job|service|path): (.+)/, (section, name) => ({ name, kind: 'key', owner: `${section}s` })],
  ),
}
