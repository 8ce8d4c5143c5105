import { Session } from 'node:inspector'
import { createRequire } from 'node:module'
import { isAbsolute, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The project's own files that this thread has run. Node lists no ES modules, so the debugger is asked. */
export function loadedScripts(): string[] {
  const paths = new Set<string>()
  const session = new Session()
  session.connect()
  session.on('Debugger.scriptParsed', ({ params: { url } }) => paths.add(url.startsWith('file:') ? fileURLToPath(url) : url))
  // On this thread's own session, enabling reports every script before it returns.
  session.post('Debugger.enable')
  session.disconnect()
  return [...paths].filter(isProjectFile)
}

/** Those that came by `require()`, which cost nothing to list. */
export function requiredScripts(): string[] {
  return Object.keys(createRequire(import.meta.url).cache).filter(isProjectFile)
}

function isProjectFile(path: string): boolean {
  return isAbsolute(path) && !path.includes(`${sep}node_modules${sep}`)
}
