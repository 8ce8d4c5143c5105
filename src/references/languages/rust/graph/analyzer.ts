import { fileURLToPath, pathToFileURL } from 'node:url'
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node'
import { codeOf, messageOf, RecallError } from '../../../../model/errors.js'
import { describeExit, start } from '../../../../system/process/run.js'
import type { Copy } from '../../../graph/copy.js'
import { type Crate, ENV, standardCrates } from './crates.js'
import { idOf, type Node, type Place, readTree } from './tree.js'

/** What a name means. With `inTrait`, which method of a trait it implements. */
export interface Question extends Place {
  inTrait?: boolean
}

/** Where each name is declared. A module that is a file is declared at the file's start. */
export type Answers = (name: Place) => Place[]

export interface Analyzer {
  treeOf(file: string, text: string): Promise<Node>
  meaningOf(question: Question): Promise<Place[]>
  answer(questions: readonly Question[]): Promise<Answers>
  close(): Promise<unknown>
}

interface Location {
  uri: string
  range: { start: { line: number; character: number } }
}

/** Enough questions at once that the server never waits for us. */
const AT_ONCE = 64
const CONTENT_MODIFIED = '-32801'

const SETTINGS = {
  cargo: { buildScripts: { enable: false }, sysroot: null },
  procMacro: { enable: false },
  checkOnSave: false,
  diagnostics: { enable: false },
  // It then works out only what it is asked.
  cachePriming: { enable: false },
  files: { watcher: 'client' },
}

/** Starts rust-analyzer on these crates, and waits until it has read them. */
export async function startAnalyzer(copy: Copy, library: string, crates: Crate[]): Promise<Analyzer> {
  const child = await start('rust-analyzer', [], { cwd: copy.scratch, env: ENV, signal: copy.signal })
  const reader = new StreamMessageReader(child.stdout)
  // Its timer for half a message repeats for ever.
  reader.partialMessageTimeout = 0
  const writer = new StreamMessageWriter(child.stdin)
  // The library leaves a rejection unhandled when it cannot write. The server's exit says why instead.
  const write = writer.write.bind(writer)
  writer.write = (message) => write(message).catch(() => {})
  const connection = createMessageConnection(reader, writer)
  const ended = child.exit.then(() => connection.dispose())
  const quiet = new Promise<void>((resolve) => {
    connection.onNotification('experimental/serverStatus', ({ quiescent }) => quiescent && resolve())
  })
  connection.onRequest(() => null)
  connection.listen()

  const request = async <Result>(method: string, params: object): Promise<Result> => {
    try {
      return await connection.sendRequest<Result>(method, params)
    } catch (error) {
      if (codeOf(error) === CONTENT_MODIFIED) return request(method, params)
      child.kill()
      throw new RecallError(`${method} failed: ${messageOf(error)}\n${describeExit('rust-analyzer', await child.exit)}`)
    }
  }
  const documentOf = (file: string) => ({ uri: pathToFileURL(copy.pathOf(file)).href })
  const meaningOf = async ({ file, line, column, inTrait }: Question) => {
    const params = { textDocument: documentOf(file), position: { line: line - 1, character: column } }
    const found = await request<Location[] | null>(`textDocument/${inTrait ? 'declaration' : 'definition'}`, params)
    return (found ?? []).map(({ uri, range: { start } }) => ({
      file: copy.original(fileURLToPath(uri)),
      line: start.line + 1,
      column: start.character,
    }))
  }

  const project = { sysroot_src: library, sysroot_project: { crates: standardCrates(library) }, crates }
  await request('initialize', {
    processId: process.pid,
    rootUri: pathToFileURL(copy.root).href,
    capabilities: {
      general: { positionEncodings: ['utf-8'] },
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
      experimental: { serverStatusNotification: true },
    },
    initializationOptions: { ...SETTINGS, linkedProjects: [project] },
  })
  await connection.sendNotification('initialized', {})
  await Promise.race([quiet, ended])
  return {
    meaningOf,
    treeOf: async (file, text) =>
      readTree(await request('rust-analyzer/viewSyntaxTree', { textDocument: documentOf(file) }), text),
    async answer(questions) {
      const answers = new Map<string, Place[]>()
      const waiting = new Map(questions.map((question) => [idOf(question), question])).entries()
      const work = async () => {
        for (const [id, question] of waiting) answers.set(id, await meaningOf(question))
      }
      await Promise.all(Array.from({ length: AT_ONCE }, work))
      return (name) => answers.get(idOf(name)) ?? []
    },
    close() {
      child.kill()
      return ended
    },
  }
}
