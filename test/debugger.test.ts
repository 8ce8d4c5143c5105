import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import WebSocket from 'ws'
import { extractor, rubyClass, shop, suite } from './support/shop.js'

const PAUSE_MS = 600

/** Attaches as a debugger does, stays at each `debugger` statement for longer than the limit, and returns what `path` was there. */
async function attach(child) {
  let output = ''
  child.all.on('data', (chunk) => {
    output += chunk
  })
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/ws:\/\/127\.0\.0\.1:\S+/)
  const socket = new WebSocket(/ws:\S+/.exec(output)[0])
  onTestFinished(() => socket.close())
  await once(socket, 'open')
  const send = (method, params, id = 0) => socket.send(JSON.stringify({ id, method, params }))
  const paths = []
  socket.on('message', async (data) => {
    const { id, method, params, result } = JSON.parse(data)
    if (method === 'NodeRuntime.waitingForDisconnect') socket.close()
    if (method === 'Debugger.paused')
      send('Debugger.evaluateOnCallFrame', { callFrameId: params.callFrames[0].callFrameId, expression: 'path' }, 1)
    if (id !== 1) return
    if (result.result.type === 'string') paths.push(result.result.value)
    await sleep(PAUSE_MS)
    send('Debugger.resume')
  })
  send('Debugger.enable')
  send('Runtime.runIfWaitingForDebugger')
  return paths
}

test('under a debugger no limit fires, and explain runs the tool on one file', async () => {
  const app = shop({
    'corpus/cart.rb': rubyClass('Cart', 1, 2),
    'extract.js': extractor(),
    'stops.js': `import extract from './extract.js'
      export function now({ source, path }) { debugger; return extract({ source }) }
      export async function later({ source, path }) { await null; debugger; return extract({ source }) }
      export default (file) => new Promise((done) => setTimeout(done, ${PAUSE_MS}, extract(file)))`,
    'shop.recall.js': `import { later, now } from './stops.js'\n${suite({
      populations: `now: perFile(now, { timeout: 200 }), later: perFile(later, { timeout: 200 }),
        thread: perFile(new URL('./stops.js', import.meta.url), { timeout: 200 }),
        program: command(process.execPath, ['-e', 'setTimeout(() => {}, ${PAUSE_MS})'], { timeout: 200 })`,
    })}`,
  })
  const child = app.cli(['explain', 'shop', 'cart.rb', '--inspect-brk', `127.0.0.1:${await freePort()}`])
  const paths = await attach(child)
  const { stdout, all, exitCode } = await child
  expect(exitCode, all).toBe(0)
  expect(paths).toEqual(['cart.rb', 'cart.rb'])
  expect(stdout.match(/found: method Cart\.m2/g)).toHaveLength(3)
  expect(stdout).not.toContain('The tool failed')
})

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}
