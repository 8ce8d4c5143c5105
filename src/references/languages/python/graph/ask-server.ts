// Reads questions from stdin, and prints where pyright's language server says that each name is defined.
// Over Node's own channel the protocol needs no library, and here the server ends with this process's group.
import { fork } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Position } from './pyright.js'

interface Message {
  id?: number
  method?: string
  result?: unknown
  error?: { message: string }
}

interface Location {
  uri: string
  range: { start: { line: number; character: number } }
}

const [serverScript = '', folder = ''] = process.argv.slice(2)
const questions = (await json(process.stdin)) as Position[]
const server = fork(serverScript, ['--node-ipc'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
const waiting = new Map<number | undefined, (result: unknown) => void>()
const send = (message: object) => server.send({ jsonrpc: '2.0', ...message })

function fail(reason: string): never {
  console.error(reason)
  process.exit(1)
}

function request(method: string, params: object): Promise<unknown> {
  return new Promise((answered) => {
    waiting.set(waiting.size, answered)
    send({ id: waiting.size - 1, method, params })
  })
}

server.on('exit', (code, signal) => fail(`the language server ended (${signal ?? code})`))
server.on('message', ({ id, method, result, error }: Message) => {
  if (error) fail(error.message)
  if (method === undefined) waiting.get(id)?.(result)
  else if (id !== undefined) send({ id, result: null })
})

const uriOf = (path: string) => pathToFileURL(path).href
await request('initialize', {
  processId: process.pid,
  workspaceFolders: [{ uri: uriOf(folder), name: 'source' }],
  // A client that would pull diagnostics gets no checking in the background, whose timing could change what is inferred.
  capabilities: { textDocument: { diagnostic: { dynamicRegistration: true } }, workspace: { diagnostics: {} } },
})
send({ method: 'initialized', params: {} })
send({ method: 'workspace/didChangeConfiguration', params: { settings: {} } })
for (const file of new Set(questions.map((question) => question.file))) {
  const textDocument = { uri: uriOf(file), languageId: 'python', version: 1, text: readFileSync(file, 'utf8') }
  send({ method: 'textDocument/didOpen', params: { textDocument } })
}

const answers: Position[][] = []
for (const { file, line, column } of questions) {
  const params = { textDocument: { uri: uriOf(file) }, position: { line: line - 1, character: column } }
  const locations = ((await request('textDocument/definition', params)) ?? []) as Location[]
  answers.push(
    locations.map(({ uri, range: { start } }) => ({ file: fileURLToPath(uri), line: start.line + 1, column: start.character })),
  )
}
server.removeAllListeners('exit').kill()
process.stdout.write(JSON.stringify(answers))
