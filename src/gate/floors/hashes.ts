import { escapeField, unescapeField } from '../../model/finding.js'
import { sortedBy } from '../../model/order.js'
import type { FileHashes } from '../../model/stored.js'
import { headerOf, readSections, type SectionedFormat } from './sections.js'

const FILES: SectionedFormat = { name: 'files', newest: 1, line: 'a hash and a path with a tab between them' }

export function parseHashes(text: string, file: string): FileHashes {
  const sections = new Map<string, [path: string, hash: string][]>()
  readSections(text, file, FILES, (title) => {
    const files = sections.get(title) ?? []
    sections.set(title, files)
    return ([hash = '', path = '', ...extra]) => {
      files.push([unescapeField(path), hash])
      // A file that could not be read has no hash.
      return /^[0-9a-f]*$/.test(hash) && extra.length === 0
    }
  })
  return new Map([...sections].map(([title, files]) => [title, Object.fromEntries(files)]))
}

export function formatHashes(hashes: FileHashes): string {
  const sections = sortedBy(hashes, ([title]) => title).map(([title, byPath]) => {
    const lines = sortedBy(Object.entries(byPath), ([path]) => path).map(([path, hash]) => `${hash}\t${escapeField(path)}`)
    return [title, ...lines].join('\n')
  })
  return `${[headerOf(FILES, FILES.newest), ...sections].join('\n\n')}\n`
}
