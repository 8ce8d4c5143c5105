import { posix } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A path as a tool printed it (`./a`, absolute, a file URL, backslashes, NFD), as the corpus spells it. */
export function corpusPath(toolPath: string, root: string): string {
  const spell = (path: string) =>
    posix.normalize(path.replaceAll('\\', '/').normalize('NFC')).replace(/^[a-z]:/, (drive) => drive.toUpperCase())
  const path = spell(toolPath.startsWith('file://') ? fromUrl(toolPath) : toolPath)
  const prefix = `${spell(root).replace(/\/$/, '')}/`
  return path.startsWith(prefix) ? path.slice(prefix.length) : path
}

function fromUrl(url: string): string {
  try {
    return fileURLToPath(url)
  } catch {
    return url
  }
}
