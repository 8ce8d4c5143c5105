import { Session } from 'node:inspector'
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
  return [...paths].filter((path) => isAbsolute(path) && !path.includes(`${sep}node_modules${sep}`))
}
