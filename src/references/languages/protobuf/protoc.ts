import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { RunContext } from '../../../system/context.js'
import { readTextIfPresent } from '../../../system/files/text.js'
import { findPeer } from '../../../system/packages/peer.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import { run } from '../../../system/process/run.js'
import type { Parser } from '../../contract.js'
import { nodeHelper, probe } from '../../toolchain.js'
import type { Settings } from './compile.js'

/** A file's result depends on its imports, so the helper caches results itself. */
export async function loadProtoc(program: string, importRoots: string[] | undefined, context: RunContext): Promise<Parser> {
  const peer = findPeer(context.root, '@bufbuild/protobuf', '2')
  const { command, version } = await probe(
    {
      commands: [program],
      args: ['--version'],
      version: /libprotoc (\d[\w.-]*)/,
      range: '>=3.15',
      install: 'install protoc, for one with: apt-get install protobuf-compiler libprotobuf-dev',
    },
    context,
  )
  const settings: Settings = {
    command,
    importRoots,
    wellKnownRoot: await findWellKnownRoot(command, context),
    runtimeUrl: await peer.resolve(),
    descriptorsUrl: await peer.resolve('/wkt'),
  }
  return {
    name: 'protoc',
    version,
    tier: 'own',
    note: 'a file whose imports are not found is left out',
    cacheKey: peer.version,
    batch: { ...nodeHelper('protobuf/dump.js', [JSON.stringify(settings)], 2 * 1024 * 1024), cachesItself: true },
  }
}

/** The folder in which protoc looks last, where it has one. It shows in the Makefile rule that protoc writes for an import. */
async function findWellKnownRoot(command: string, { root, signal }: RunContext): Promise<string | undefined> {
  const scratch = temporaryFolder()
  try {
    const input = join(scratch.path, 'probe.proto')
    const rule = join(scratch.path, 'rule')
    writeFileSync(input, 'syntax = "proto3"; import "google/protobuf/empty.proto";')
    const outputs = [`--dependency_out=${rule}`, `--descriptor_set_out=${join(scratch.path, 'set.pb')}`]
    await run(command, [`--proto_path=${scratch.path}`, ...outputs, input], { cwd: root, signal, reject: false })
    return /: (.+)\/google\/protobuf\/empty\.proto/.exec(readTextIfPresent(rule) ?? '')?.[1]
  } finally {
    scratch.remove()
  }
}
