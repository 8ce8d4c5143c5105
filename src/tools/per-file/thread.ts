// The worker thread behind perFile(URL). Its first reply says whether the module loaded; each later one answers for a file.
import { on } from 'node:events'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { readText } from '../../system/files/text.js'
import type { Arm } from '../population.js'
import { type Thrown, thrownOf } from '../tool-failure.js'
import type { Extractor } from './extractor.js'

export interface ThreadSetup {
  module: string
  root: string
  arm: Arm | undefined
  watching: boolean
}

export type ThreadReply = { definitions: unknown } | { thrown: Thrown }

const { module, root, arm, watching } = workerData as ThreadSetup
const required = createRequire(module).cache
const reported = new Set<string>()

try {
  const { extractor, inputs } = await load()
  reply({ definitions: [] }, [...inputs, ...(await allScripts())])
  // Replies are matched to files by their order, so a batch must wait for the one before it.
  for await (const [files] of on(parentPort as MessagePort, 'message')) {
    for (const { path, absolutePath } of files as { path: string; absolutePath: string }[]) {
      try {
        reply({ definitions: await extractor({ source: readText(absolutePath), path, absolutePath, arm }) })
      } catch (error) {
        reply({ thrown: thrownOf(error) })
      }
    }
  }
} catch (error) {
  reply({ thrown: thrownOf(error) }, await allScripts())
}

async function allScripts(): Promise<string[]> {
  return watching ? (await import('../../system/process/loaded-scripts.js')).loadedScripts() : []
}

function reply(message: ThreadReply, scripts = watching ? Object.keys(required) : []): void {
  const inputs = scripts.filter((path) => !reported.has(path))
  for (const path of inputs) reported.add(path)
  parentPort?.postMessage({ ...message, inputs })
}

async function load(): Promise<{ extractor: Extractor; inputs: string[] }> {
  const { exports, inputs } = await importNatively().catch((error) => {
    if (!/\.[cm]?tsx?$/.test(module)) throw error
    return importByVite()
  })
  if (typeof exports.default !== 'function')
    throw new Error('its default export must be a function from { source, path } to definitions')
  return { extractor: exports.default as Extractor, inputs }
}

type Loaded = { exports: { default?: unknown }; inputs: string[] }

async function importNatively(): Promise<Loaded> {
  return { exports: await import(module), inputs: [] }
}

// For TypeScript that this Node cannot run. Vitest always brings Vite.
async function importByVite(): Promise<Loaded> {
  type Vite = { runnerImport(path: string, config: object): Promise<{ module: Loaded['exports']; dependencies: string[] }> }
  const { findPeer } = await import('../../system/packages/peer.js')
  const vite = await findPeer(findPeer(root, 'vitest', '*').folder, 'vite', '>=6.1').load<Vite>()
  // Vite maps stacks to the source only while it loads.
  process.setSourceMapsEnabled(true)
  const loaded = await vite.runnerImport(fileURLToPath(module), { root, logLevel: 'silent' })
  return { exports: loaded.module, inputs: loaded.dependencies }
}
