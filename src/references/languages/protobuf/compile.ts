// protoc reads copies, which need no import root of their own and are UTF-8 however the originals were saved.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import type * as Runtime from '@bufbuild/protobuf'
import type * as Descriptors from '@bufbuild/protobuf/wkt'
import { LIMITS } from '../../../system/limits.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import { run } from '../../../system/process/run.js'
import type { Parsed } from '../../contract.js'
import { definitionsOf } from './definitions.js'
import { type Member, optionsOrder } from './groups.js'
import type { Imports, Input, Roots } from './inputs.js'

export interface Settings extends Roots {
  command: string
  /** Of @bufbuild/protobuf and its `/wkt`. */
  runtimeUrl: string
  descriptorsUrl: string
}

const COPY = 'vitest-recall-input.proto'
const OUTPUT = '.descriptors'

/** One protoc for one file. Only this ever rejects a file. */
export function compileAlone({ path, proto, roots, imports }: Input, root: string, settings: Settings): Promise<Parsed> {
  return withCopies(new Map([...(imports ?? []), [COPY, proto]]), async (folder) => {
    const { exitCode, stderr } = await protoc(folder, [COPY], imports ? [] : roots, settings)
    if (exitCode === 0) return (await readOutput(folder, settings)).flatMap(definitionsOf)
    // Newer versions name a file by its place on this machine, which a report must not depend on.
    const portable = stderr.replaceAll(folder + sep, '').replaceAll(root + sep, '')
    if (!portable.includes(COPY)) return { error: portable, reason: 'parser crashed' }
    return rejection(portable.replaceAll(COPY, () => path))
  })
}

/** One protoc for a group. Undefined unless every member is sure to compile alone too. */
export function compileTogether(group: Member[], settings: Settings): Promise<Map<Member, Parsed> | undefined> {
  const copies = new Map(group.flatMap(({ imports }) => [...imports]))
  // A member that another imports must go by that name, or its types would be defined twice.
  const importedAs = new Map([...copies].map(([name, { hash }]) => [hash, name]))
  const nameOf = ({ proto }: Member) => importedAs.get(proto.hash) ?? `${proto.hash}.proto`
  for (const member of group) copies.set(nameOf(member), member.proto)
  const orders = group.map(optionsOrder)
  const descriptors = orders.flatMap(({ descriptor }) => descriptor ?? [])
  const early = orders.flatMap(({ before }) => before)
  return withCopies(copies, async (folder) => {
    const compiles = async (inputs: string[]) => (await protoc(folder, inputs, [], settings)).exitCode === 0
    // Alone, these are held to protoc's own options, and all others to those of the imported descriptor.proto.
    if (early.length > 0 && !(await compiles(early))) return undefined
    if (!(await compiles([...descriptors, ...group.map(nameOf)]))) return undefined
    const files = new Map((await readOutput(folder, settings)).map((file) => [file.name, file]))
    const answers = new Map<Member, Parsed>()
    for (const member of group) {
      const file = files.get(nameOf(member))
      if (file) answers.set(member, definitionsOf(file))
    }
    return answers
  })
}

async function withCopies<Result>(copies: Imports, use: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = temporaryFolder()
  try {
    for (const [name, proto] of copies) {
      if (!proto) continue
      const path = join(scratch.path, name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, proto.text)
    }
    return await use(scratch.path)
  } finally {
    scratch.remove()
  }
}

function protoc(folder: string, names: readonly string[], moreRoots: readonly string[], { command }: Settings) {
  const args = [
    ...[folder, ...moreRoots].map((each) => `--proto_path=${each}`),
    '--include_source_info',
    `--descriptor_set_out=${join(folder, OUTPUT)}`,
    ...[...new Set(names)].map((name) => join(folder, name)),
  ]
  // A group that stalls must leave its members the time to be compiled alone.
  return run(command, args, { timeout: LIMITS.parserStallMs / 2, reject: false })
}

async function readOutput(folder: string, { runtimeUrl, descriptorsUrl }: Settings): Promise<Descriptors.FileDescriptorProto[]> {
  const { fromBinary }: typeof Runtime = await import(runtimeUrl)
  const { FileDescriptorSetSchema }: typeof Descriptors = await import(descriptorsUrl)
  return fromBinary(FileDescriptorSetSchema, readFileSync(join(folder, OUTPUT))).file
}

function rejection(stderr: string): Parsed {
  const missing = /^(.+): File not found\./m.exec(stderr)?.[1]
  if (missing) return { error: `the import ${missing} is not found: add its root to \`importRoots\``, reason: 'unreadable' }
  return { error: stderr.split(/\r?\n/).find((line) => line && !/warning/i.test(line)) ?? stderr }
}
