import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { create } from 'tar'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, orSkip, testContext } from '../../test/support/context.js'
import { built, stubEnv } from '../../test/support/faults.js'
import { run } from '../system/process/run.js'
import { npm } from './npm.js'

const SPEC = 'sample@1.0.0'
const OTHER_INTEGRITY = `sha512-${createHash('sha512').digest('base64')}`

/** A registry of one package, whose scripts would fail if they ran. `send` answers for the tarball. */
async function registry({
  name = 'sample',
  content = 'right',
  token,
  stated,
  send = (response, tarball) => response.end(tarball),
} = {}) {
  const manifest = { name, version: '1.0.0', scripts: { prepare: 'exit 1', prepack: 'exit 1', install: 'exit 1' } }
  const cwd = folderWith({ 'package/package.json': JSON.stringify(manifest), 'package/a.py': content })
  if (process.platform !== 'win32') symlinkSync('../outside', join(cwd, 'package/link.py'))
  await create({ gzip: true, cwd, file: join(cwd, 'sample.tgz') }, ['package'])
  const tarball = readFileSync(join(cwd, 'sample.tgz'))
  const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`
  const server = createServer(({ url, headers }, response) => {
    if (token && headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end()
    const isKnown = decodeURIComponent(url) === `/${name}`
    if (url.endsWith('.tgz')) return send(response, tarball)
    const dist = { tarball: `${address}sample/-/sample-1.0.0.tgz`, integrity: stated ?? integrity }
    response.writeHead(isKnown ? 200 : 404, { 'content-type': 'application/json' })
    response.end(JSON.stringify(isKnown ? { name, versions: { '1.0.0': { ...manifest, dist } } } : {}))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = `http://127.0.0.1:${server.address().port}/`
  const stop = () => void server.close().closeAllConnections()
  onTestFinished(stop)
  const settings = { registry: address, cache: folderWith(), noproxy: '127.0.0.1' }
  for (const [name, value] of Object.entries(settings))
    stubEnv({ [`npm_config_${name}`]: value, [`NPM_CONFIG_${name.toUpperCase()}`]: value })
  return { address, integrity, stop, context: testContext({ root: folderWith(), cacheDir: folderWith() }) }
}

const entries = ({ cacheDir }) => readdirSync(join(cacheDir, 'npm'))

test('unpacks without scripts or links, mends a corrupt entry, and then works offline', async () => {
  const { integrity, stop, context } = await registry()
  const source = npm(SPEC, { integrity })
  const folder = await source.locate(context)
  expect(readdirSync(folder)).toEqual(['a.py', 'package.json'])
  writeFileSync(join(folder, 'a.py'), 'cut')
  await source.locate(context)
  stop()
  expect(readFileSync(join(await source.locate(context), 'a.py'), 'utf8')).toBe('right')
})

test("a tarball that differs from the option or the registry's word is an error, and is not cached", async () => {
  const honest = await registry()
  await expect(npm(SPEC, { integrity: OTHER_INTEGRITY }).locate(honest.context)).rejects.toMatchObject({
    name: 'RecallError',
    message: expect.stringContaining(`has the integrity ${honest.integrity}`),
  })
  const { context } = await registry({ stated: OTHER_INTEGRITY })
  await expect(npm(SPEC).locate(context)).rejects.toMatchObject({
    name: 'RecallError',
    message: expect.stringContaining('EINTEGRITY'),
  })
  expect([entries(honest.context), entries(context)]).toEqual([[], []])
})

test('a version that the registry lacks is unmeasured, with the reason', async () => {
  const { context } = await registry()
  await expect(npm('sample@2.0.0').locate(context)).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(/sample@2.0.0 cannot be downloaded: .*No matching version/),
  })
})

test('a download that is cancelled half way leaves nothing', async () => {
  const controller = new AbortController()
  const send = (response, tarball) => response.write(tarball.subarray(0, 50), () => controller.abort(new Error('cancelled')))
  const { context } = await registry({ send })
  await expect(npm(SPEC).locate({ ...context, signal: controller.signal })).rejects.toThrow('cancelled')
  expect(entries(context)).toEqual([])
})

test('two processes that download at once end with one whole entry', async () => {
  const held = []
  const send = (response, tarball) => {
    held.push(response)
    if (held.length >= 2) for (const each of held) each.end(tarball)
  }
  const { context } = await registry({ send })
  const script = `
    const context = { ...${JSON.stringify(context)}, signal: new AbortController().signal, progress() {} }
    const folder = await (await import(${built('corpus/npm.js')})).npm('${SPEC}').locate(context)
    process.stdout.write((await import('node:fs')).readFileSync(folder + '/a.py'))`
  const results = await Promise.all([1, 2].map(() => run(process.execPath, ['--input-type=module', '-e', script])))
  expect(results.map(({ stdout }) => stdout)).toEqual(['right', 'right'])
  expect(entries(context)).toHaveLength(1)
})

test('wants an exact version', () => {
  expect(npm('@scope/name@1.0.0-beta.1').name).toBe('@scope/name')
  for (const spec of ['rxjs', 'rxjs@7', 'rxjs@^7.8.2', 'rxjs@latest', './a@1.0.0', '-x@1.0.0']) {
    expect(() => npm(spec)).toThrow('expected a name and an exact version')
  }
})

const DEV_ENGINES = { devEngines: { packageManager: { name: 'pnpm', version: '^11.0.0', onFail: 'download' } } }
const npmrc = (address) => `\uFEFF; ours\r\n@acme:registry=${address}\r\n${address.slice('http:'.length)}:_authToken=secret\r\n`
const yarnrc = (address) =>
  `enableTelemetry: false\nnpmScopes:\n  acme:\n    npmRegistryServer: ${address}\n    npmAuthToken: secret\n`

test.for([
  ['an npm workspace', (address) => ({ 'package.json': '{ "workspaces": ["packages/*"] }', '.npmrc': npmrc(address) })],
  [
    'a pnpm workspace with devEngines, whose package has other settings',
    (address) => ({
      'package.json': JSON.stringify(DEV_ENGINES),
      'pnpm-workspace.yaml': 'packages: [packages/*]',
      '.npmrc': npmrc(address),
      'packages/tool/package.json': JSON.stringify(DEV_ENGINES),
      'packages/tool/.npmrc': 'save-exact=true',
    }),
  ],
  ["a package's own .npmrc", (address) => ({ 'package.json': '{ "workspaces": [] }', 'packages/tool/.npmrc': npmrc(address) })],
  [
    "pnpm's `registries`",
    (address) => ({
      'package.json': '{}',
      'pnpm-workspace.yaml': `packages: [packages/*]\nregistries:\n  '@acme': ${address}`,
      '.npmrc': npmrc(address).replace(/@acme.*/, ''),
    }),
  ],
  [
    'a Yarn workspace',
    (address) => ({ 'package.json': '{ "workspaces": ["packages/*"] }', 'yarn.lock': '', '.yarnrc.yml': yarnrc(address) }),
  ],
])('a private name comes from the private registry in %s', async ([title, filesFor], { skip }) => {
  const manager = { "pnpm's `registries`": 'pnpm', 'a Yarn workspace': 'yarn' }[title]
  if (manager) {
    const { stdout } = await orSkip(skip, run(manager, ['--version'], { cwd: folderWith() }))
    if (stdout.startsWith('1.')) skip('Yarn 2 or later is not on PATH')
  }
  const { address } = await registry({ name: '@acme/sample', content: 'private', token: 'secret' })
  const { context } = await registry({ name: '@acme/sample', content: 'public' })
  const root = join(folderWith({ 'packages/tool/package.json': '{}', ...filesFor(address) }), 'packages/tool')
  const folder = await npm('@acme/sample@1.0.0').locate({ ...context, root })
  expect(readFileSync(join(folder, 'a.py'), 'utf8')).toBe('private')
})
