import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import type * as Runtime from '@bufbuild/protobuf'
import type * as WellKnown from '@bufbuild/protobuf/wkt'
import { temporaryFolder } from '../../system/cleanup.js'
import type { RunContext } from '../../system/context.js'
import { LIMITS } from '../../system/limits.js'
import { findPeer } from '../../system/peer.js'
import { run } from '../../system/process.js'
import type { Parsed, Parser, ParserInput } from '../contract.js'
import { lazy, probe } from '../toolchain.js'
import { definitionsOf } from './definitions.js'

// protoc reads a copy, which needs no import root of its own and is UTF-8 however the original was saved.
const COPY = 'vitest-recall-input.proto'

/** It has no cache key, since a file's result depends on its imports. */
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
  const decoder = lazy(() => Promise.all([peer.load<typeof Runtime>(), peer.load<typeof WellKnown>('/wkt')]))

  async function parse(file: ParserInput): Promise<Parsed> {
    const [{ fromBinary }, { FileDescriptorSetSchema }] = await decoder()
    const scratch = temporaryFolder()
    try {
      const output = join(scratch.path, 'set.pb')
      writeFileSync(join(scratch.path, COPY), file.source)
      const roots = [scratch.path, ...(importRoots?.map((each) => resolve(file.root, each)) ?? foldersAbove(file))]
      const args = [
        ...roots.map((each) => `--proto_path=${each}`),
        '--include_source_info',
        `--descriptor_set_out=${output}`,
        COPY,
      ]
      const options = { cwd: context.root, signal: context.signal, timeout: LIMITS.parserStallMs, reject: false }
      const { exitCode, stderr } = await run(command, args, options)
      // Newer versions name a file by its place on this machine, which a report must not depend on.
      const portable = stderr.replaceAll(scratch.path + sep, '').replaceAll(file.root + sep, '')
      if (exitCode !== 0) return rejection(portable.replaceAll(COPY, file.path))
      return fromBinary(FileDescriptorSetSchema, readFileSync(output)).file.flatMap(definitionsOf)
    } finally {
      scratch.remove()
    }
  }

  return { name: 'protoc', version, tier: 'own', note: 'a file whose imports are not found is left out', parse }
}

function foldersAbove({ root, absolutePath }: ParserInput): string[] {
  const steps = relative(root, dirname(absolutePath)).split(sep).filter(Boolean)
  return [root, ...steps.map((_, index) => join(root, ...steps.slice(0, index + 1)))]
}

function rejection(stderr: string): Parsed {
  const missing = /^(.+): File not found\./m.exec(stderr)?.[1]
  if (missing) return { error: `the import ${missing} is not found: add its root to \`importRoots\``, reason: 'unreadable' }
  return { error: stderr.split(/\r?\n/).find((line) => line && !/warning/i.test(line)) ?? stderr }
}
