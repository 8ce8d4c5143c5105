import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import type * as JsonRpc from 'vscode-jsonrpc/node'
import { z } from 'zod'
import { messageOf, Unmeasured } from '../../model/errors.js'
import { own } from '../../model/order.js'
import { LIMITS, mebibytes } from '../../system/limits.js'
import { findPeer } from '../../system/packages/peer.js'
import { OutOfTime } from '../../system/process/deadline.js'
import { timeLimit } from '../../system/process/debugger.js'
import { describeExit, start } from '../../system/process/run.js'
import { guardSearchPaths } from '../../system/process/search-paths.js'
import { fromRoot } from '../command/program.js'
import type { Workspace } from '../per-repo/repo.js'
import { type Activity, watchActivity } from './activity.js'
import type { ServerOptions } from './options.js'

/** One life of a server's process. */
export interface Connection {
  /** What messages call the server. */
  name: string
  activity: Activity
  request(method: string, params: object, ms: number): Promise<unknown>
  notify(method: string, params: object): void
  isAlive(): boolean
  /** Requests that wait, and any later ones, fail with `reason`. */
  end(reason?: Error): void
}

/** A server's error answer, with the protocol's code. */
export class Refusal extends Error {
  readonly code: number

  constructor(message: string, code: number) {
    super(message)
    this.code = code
  }
}

/** Starts the server. Silence, a flood or anything on stdout that is not the protocol ends it. */
export async function connect(options: ServerOptions, { repo, env, context }: Workspace): Promise<Connection> {
  const rpc = loadProtocol(context.root)
  const { command, args } = fromRoot(options.command, options.args ?? [], context)
  const name = basename(command)
  const child = await start(command, args, {
    cwd: repo.root,
    env: guardSearchPaths({ root: repo.root, env }, context.root, options.env),
    signal: context.signal,
  })
  const reader = new rpc.StreamMessageReader(child.stdout)
  // Its timer for half a message repeats for ever, and would keep this process alive.
  reader.partialMessageTimeout = 0
  const writer = new rpc.StreamMessageWriter(child.stdin)
  // The library leaves a rejection unhandled when it cannot write a request. The server's exit says why instead.
  const write = writer.write.bind(writer)
  writer.write = (message) => write(message).catch(() => {})
  const connection = rpc.createMessageConnection(reader, writer)
  const waiting = new Set<(error: Error) => void>()
  let death: Error | undefined
  const die = (error: Error) => {
    death ??= error
    child.kill()
    for (const reject of waiting) reject(death)
    connection.dispose()
  }
  const withoutRoot = (text: string) => text.replaceAll(repo.root, '.')
  void child.exit.then((exit) =>
    die(
      exit.missing
        ? new Unmeasured(`${command} is not installed, or not on PATH`)
        : new Error(withoutRoot(describeExit(name, exit))),
    ),
  )
  let bytes = 0
  child.stdout.on('data', (chunk: Buffer) => {
    bytes += chunk.length
    if (bytes > LIMITS.outputBytes) die(new Error(`${name} printed more than the limit of ${mebibytes(LIMITS.outputBytes)}`))
  })
  reader.onError((error) => die(new Error(`${name} broke the protocol: ${messageOf(error).slice(0, 300)}`)))
  const activity = watchActivity()
  connection.onRequest((method, params) => {
    activity.hear(method, params)
    return method === 'workspace/configuration' ? configuration(params, options.settings) : null
  })
  connection.onNotification((method, params) => activity.hear(method, params))
  // The library keeps this one from the handler above.
  connection.onNotification('$/progress', (params) => activity.hear('$/progress', params))
  connection.listen()

  return {
    name,
    activity,
    isAlive: () => !death,
    end: (reason) => die(reason ?? new Error(`${name} was closed`)),
    notify(method, params) {
      try {
        connection.sendNotification(method, params).catch(() => {})
      } catch {
        // It has gone, and the next request says so.
      }
    },
    request: (method, params, ms) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death)
        bytes = 0
        const timer = setTimeout(() => die(new OutOfTime(`${name} did not answer ${method} in ${ms / 1000} s`)), timeLimit(ms))
        const settle =
          <Value>(how: (value: Value) => void) =>
          (value: Value) => {
            clearTimeout(timer)
            waiting.delete(fail)
            how(value)
          }
        const fail = settle<Error>(reject)
        waiting.add(fail)
        try {
          connection
            .sendRequest(method, params)
            .then(settle(resolve), (error) =>
              fail(new Refusal(withoutRoot(`${name} refused ${method}: ${messageOf(error)}`), error?.code)),
            )
        } catch {
          // Its output has closed, and its exit or the timer follows.
        }
      }),
  }
}

const configurationSchema = z.object({ items: z.array(z.object({ section: z.string().nullish() })) })

function configuration(params: unknown, settings: Record<string, unknown> | undefined): unknown[] {
  const step = (value: unknown, key: string) => (value ? own(value as Record<string, unknown>, key) : undefined)
  return (configurationSchema.safeParse(params).data?.items ?? []).map(
    ({ section }) => (section ? section.split('.') : []).reduce<unknown>(step, settings) ?? null,
  )
}

// By `require`, since version 8 has no `exports` for an import to follow.
function loadProtocol(root: string): typeof JsonRpc {
  return createRequire(join(findPeer(root, 'vscode-jsonrpc', '>=8').folder, 'index.js'))('vscode-jsonrpc/node')
}
