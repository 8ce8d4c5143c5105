import { fileURLToPath } from 'node:url'
import { z } from 'zod'

/** The URL of a file or folder, as `new URL('./x', import.meta.url)` makes it in any of Vitest's environments. */
export const localUrlSchema = z.custom<URL>((value) => isUrl(value) && (value.protocol === 'file:' || isServedByVite(value)))

/** The path that an option names. Where it is relative, it starts at the Vitest root. */
export function pathOf(given: string | URL): string {
  if (typeof given === 'string') return given
  if (!isServedByVite(given)) return fileURLToPath(given.href)
  // Vite serves what is outside its root under /@fs.
  if (given.pathname.startsWith('/@fs/')) return fileURLToPath(`file://${given.pathname.slice('/@fs'.length)}`)
  return `.${decodeURIComponent(given.pathname)}`
}

// Not `instanceof`: a DOM environment has a URL class of its own beside Node's.
function isUrl(value: unknown): value is URL {
  return typeof value === 'object' && value !== null && 'href' in value && 'protocol' in value
}

// Under jsdom and happy-dom, Vite rewrites that expression to an address on the page's own origin.
function isServedByVite(url: URL): boolean {
  const { location } = globalThis as { location?: { origin: string } }
  return url.protocol !== 'file:' && url.origin === location?.origin
}
