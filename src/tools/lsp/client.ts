import { extname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { RecallError } from '../../model/errors.js'
import { readText } from '../../system/files/text.js'
import { LIMITS } from '../../system/limits.js'
import type { Workspace } from '../per-repo/repo.js'
import { ACTIVITY_CAPABILITIES } from './activity.js'
import { type Connection, connect } from './connection.js'
import { EVERY_KIND } from './listings.js'
import { languageIdOf, type ServerOptions } from './options.js'
import { askWhenReady, requestWithRetries } from './readiness.js'
import { withSafeSettings } from './safe-settings.js'

export interface OpenDocument {
  uri: string
  /** As the server has it: no BOM, as in an editor. Positions in it count UTF-16 units, and a lone CR ends a line. */
  text: string
}

export interface LanguageServer {
  /**
   * Sends a request once the server runs and is ready. The answer is not checked. A crash or an error answer
   * throws an Error, silence throws OutOfTime, and a missing server throws Unmeasured. After a crash or silence,
   * the next request gets a new server with the same documents open.
   */
  request(method: string, params: object): Promise<unknown>
  /** Keeps a file of the workspace open while `use` runs. */
  withDocument<Result>(path: string, use: (document: OpenDocument) => Promise<Result>): Promise<Result>
  close(): void
}

/** What the client will ask. */
export interface Purpose {
  /** The request's name under `textDocument/`. */
  feature: string
  /** The client's, for that feature. */
  capabilities: object
  /** Answers depend on other files. Each then waits for the server's work, and fails if the project did not load. */
  needsProject?: boolean
}

// clangd looks here for the kinds that it may use in any answer, and without them calls a macro's use a string.
const WORKSPACE_CAPABILITIES = { configuration: true, symbol: { symbolKind: EVERY_KIND } }

// Servers load their project on the first request, and that is not the file's fault.
const START_FACTOR = 6

/** A client for a server that speaks on stdio. */
export function languageServer(
  given: ServerOptions,
  workspace: Workspace,
  { feature, capabilities, needsProject }: Purpose,
): LanguageServer {
  const options = withSafeSettings(given, workspace.source)
  const ms = options.timeout ?? LIMITS.fileMs
  const startMs = Math.min(ms * START_FACTOR, 2 ** 31 - 1)
  const documents = new Map<string, object>()
  let current: Connection | undefined
  let starting: Promise<Connection> | undefined
  let warm = false

  const restart = async () => {
    warm = false
    const connection = await connect(options, workspace)
    const rootUri = pathToFileURL(workspace.repo.root).href
    const handshake = {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: workspace.repo.source }],
      capabilities: { textDocument: { [feature]: capabilities }, workspace: WORKSPACE_CAPABILITIES, ...ACTIVITY_CAPABILITIES },
      initializationOptions: options.initializationOptions,
    }
    try {
      const result = await connection.request('initialize', handshake, startMs)
      if (!offers(result, feature)) throw notOffered(connection.name, feature)
      connection.activity.identify(result)
    } catch (error) {
      connection.end()
      throw error
    }
    connection.notify('initialized', {})
    if (options.settings) connection.notify('workspace/didChangeConfiguration', { settings: options.settings })
    for (const textDocument of documents.values()) connection.notify('textDocument/didOpen', { textDocument })
    current = connection
    // A start that failed stays here, so that a broken server is not started again for every file.
    starting = undefined
    return connection
  }

  return {
    async request(method, params) {
      if (!current?.isAlive()) starting ??= restart()
      const connection = (await starting) ?? (current as Connection)
      const ask = () => requestWithRetries(connection, method, params, warm ? ms : startMs)
      try {
        // One file's symbols do not depend on the checks that a server starts for each file that is opened.
        const answer = warm && !needsProject ? await ask() : await askWhenReady(connection, startMs, ask)
        const failure = needsProject && connection.activity.failure()
        if (failure) throw new Error(`${connection.name} could not load the project: ${failure.slice(0, 600)}`)
        return answer
      } finally {
        warm = true
      }
    },
    async withDocument(path, use) {
      // From the source itself, since the copy lacks a file that the server would run.
      const text = readText(join(workspace.source.root, path)).replace(/^\uFEFF/, '')
      const document = { uri: pathToFileURL(join(workspace.repo.root, path)).href, text }
      const textDocument = { ...document, version: 1, languageId: options.languageId ?? languageIdOf(extname(path)) }
      documents.set(document.uri, textDocument)
      current?.notify('textDocument/didOpen', { textDocument })
      try {
        return await use(document)
      } finally {
        documents.delete(document.uri)
        current?.notify('textDocument/didClose', { textDocument: { uri: document.uri } })
      }
    },
    // It has nothing to save in a scratch copy, so there is no shutdown to wait for.
    close: () => current?.end(),
  }
}

const initializeSchema = z.object({ capabilities: z.record(z.string(), z.unknown()) })

/** We offer no dynamic registration, so a server must name in its first answer all that it can do. */
function offers(initializeResult: unknown, feature: string): boolean {
  return Boolean(initializeSchema.safeParse(initializeResult).data?.capabilities[`${feature}Provider`])
}

function notOffered(server: string, feature: string): RecallError {
  return new RecallError(
    `${server} does not offer textDocument/${feature}: its answer to \`initialize\` has no \`${feature}Provider\`. ` +
      'Turn that on in `initializationOptions`, or measure another server.',
  )
}
