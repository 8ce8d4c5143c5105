import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith, projectRoot, testContext } from '../../../test/support/context.js'
import { openWorkspace } from '../per-repo/repo.js'

const SERVER = join(projectRoot, 'fixtures/mcp/server.mjs')

async function workspace() {
  const opened = await openWorkspace({ name: 'empty', root: folderWith(), files: [] }, testContext())
  onTestFinished(opened.close)
  return opened
}

const connect = async (options) => (await workspace()).repo.mcp(process.execPath, [SERVER], options)
const pidOf = async (server) => (await server.call('place')).structured.pid
const ends = (pid) => vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), { timeout: 20_000 })

test('it calls a server that runs in the scratch copy and ends with the workspace', async () => {
  const { repo, env, close } = await workspace()
  const server = await repo.mcp(process.execPath, [SERVER], { env: { MODE: 'local' } })
  expect(await server.call('echo', { word: '地図' })).toEqual({ text: 'one\n地図', structured: { word: '地図' } })
  const { structured } = await server.call('place')
  expect(structured).toMatchObject({ cwd: repo.root, home: env.HOME, mode: 'local' })
  close()
  await ends(structured.pid)
  await expect(server.call('place')).rejects.toThrow()
})

test('a server of the revision that has no `initialize` is understood', async () => {
  const { repo } = await workspace()
  const server = await repo.mcp(process.execPath, [join(projectRoot, 'fixtures/mcp/stateless-server.mjs')])
  expect((await server.call('greet')).text).toBe('hello')
})

test('the text of an embedded resource is part of the answer', async () => {
  expect((await (await connect()).call('embed')).text).toBe('found in\ndef run(): pass')
})

test('errors of both kinds throw and a log line is passed over, all with no restart', async () => {
  const server = await connect()
  const pid = await pidOf(server)
  await expect(server.call('refuse')).rejects.toThrow('refuse answered with an error: no such symbol')
  await expect(server.call('nothing')).rejects.toThrow(/^nothing failed: .*unknown tool/)
  // The code that an older SDK gave its own time-outs.
  await expect(server.call('overloaded')).rejects.toThrow(/^overloaded failed: .*the index is busy/)
  expect((await server.call('chatty')).text).toBe('done')
  expect(await pidOf(server)).toBe(pid)
})

test('a crash fails one request, with its cause, and the next ones share one new server', async () => {
  const server = await connect()
  const pid = await pidOf(server)
  await expect(server.call('crash')).rejects.toThrow(/^crash got no answer: .* exited with code 3: out of memory$/)
  const [first, second] = await Promise.all([pidOf(server), pidOf(server)])
  expect(first).not.toBe(pid)
  expect(second).toBe(first)
})

test('a server that runs out of time is ended and replaced', async () => {
  const server = await connect({ timeout: 2000 })
  const pid = await pidOf(server)
  await expect(server.call('hang')).rejects.toMatchObject({ name: 'OutOfTime', message: 'hang ran out of time after 2 s' })
  await ends(pid)
  expect(await pidOf(server)).not.toBe(pid)
})

test('a program that is missing is unmeasured, and one that is no server is an error', async () => {
  const { repo } = await workspace()
  await expect(repo.mcp('no-such-indexer')).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringContaining('not installed'),
  })
  await expect(repo.mcp(process.execPath, ['--no-such-flag'])).rejects.toThrow(/^the MCP handshake got no answer: .*bad option/)
  await expect(repo.mcp('vg', 'serve --local')).rejects.toThrow(/mcp\("vg"\).*expected an array of arguments/)
  await expect(repo.mcp('vg', [], { timeOut: 1 })).rejects.toThrow(/unknown key: "timeOut"/)
})
