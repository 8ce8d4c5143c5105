export interface Purl {
  type: string
  /** With its namespace, decoded. */
  name: string
  version: string | undefined
}

/**
 * Reads a package URL as leniently as real scanners need: a scope may be encoded whole, in part or not at all.
 * packageurl-js throws on some that they write, and splits the encodings of a scope differently.
 */
export function parsePurl(text: string): Purl | undefined {
  const match = /^pkg:\/*([a-z][a-z\d.+-]*)\/+([^?#]+)(?:\?([^#]*))?/i.exec(text.trim())
  if (!match) return undefined
  const [, type = '', path = '', qualifiers = ''] = match
  // An `@` that starts a segment is a scope.
  const at = path.search(/(?<=[^/])@/)
  const name = decode(at < 0 ? path : path.slice(0, at))
  const version = at < 0 ? undefined : decode(path.slice(at + 1)) || undefined
  if (type.toLowerCase() !== 'oci') return { type: type.toLowerCase(), name, version }
  // An OCI purl keeps an image's full name and its tag in qualifiers.
  const query = new URLSearchParams(qualifiers)
  const repository = query.get('repository_url')
  const fullName = repository && (repository.endsWith(`/${name}`) ? repository : `${repository}/${name}`)
  return { type: 'oci', name: fullName || name, version: query.get('tag') ?? version }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}
