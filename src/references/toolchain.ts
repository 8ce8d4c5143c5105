import { readdirSync, readFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { isUnmeasured, messageOf, Unmeasured } from '../model/errors.js'
import { cachedFolder } from '../system/cache/store.js'
import type { RunContext } from '../system/context.js'
import { digest, sha256 } from '../system/files/hash.js'
import { packageFile } from '../system/paths.js'
import { run } from '../system/process/run.js'
import type { Batch } from './contract.js'

export interface Probe {
  /** Tried in order. */
  commands: readonly string[]
  args: readonly string[]
  env?: Record<string, string>
  /** Its first group is the version. Matched against stdout and stderr. */
  version: RegExp
  /** The versions that the adapter can drive, as a semver range. */
  range?: string
  /** The remedy, as in "install Go, for one with: apt-get install golang". */
  install: string
}

/** Finds a toolchain's program and version. None that works is unmeasured, with the remedy. */
export async function probe(
  wanted: Probe,
  { root, signal }: RunContext,
): Promise<{ command: string; version: string; stdout: string; output: string }> {
  const problems: string[] = []
  const missing: string[] = []
  for (const command of wanted.commands) {
    try {
      const { stdout, stderr } = await run(command, wanted.args, { cwd: root, env: wanted.env, signal, timeout: 60_000 })
      const output = `${stdout}\n${stderr}`
      const version = wanted.version.exec(output)?.[1]
      if (!version) problems.push(`${command} printed no version`)
      else if (wanted.range && !(await isWithin(version, wanted.range)))
        problems.push(`${command} is ${version}, but ${wanted.range} is needed`)
      else return { command: programPath(root, command), version, stdout, output }
    } catch (error) {
      signal.throwIfAborted()
      const list = isUnmeasured(error) ? missing : problems
      list.push(messageOf(error))
    }
  }
  throw new Unmeasured(`${problems[0] ?? missing[0]}: ${wanted.install}`)
}

/** A relative path starts at the project's root, wherever the program is then run. */
export function programPath(root: string, command: string): string {
  return basename(command) === command ? command : resolve(root, command)
}

async function isWithin(version: string, range: string): Promise<boolean> {
  const [coerce, satisfies] = await Promise.all([import('semver/functions/coerce.js'), import('semver/functions/satisfies.js')])
  return satisfies.default(coerce.default(version) ?? '', range)
}

/** The path of a helper program, from the folder of the languages: `python/dump.py`. */
export function helperFile(path: string): string {
  return packageFile(`src/references/languages/${path}`)
}

/** The paths of all the source files of a helper program: `helperFiles('go', '.go')`. */
export function helperFiles(folder: string, extension: string): string[] {
  return readdirSync(helperFile(folder))
    .filter((name) => name.endsWith(extension))
    .map((name) => helperFile(`${folder}/${name}`))
}

/** A helper that is written for Node, by its built file from the folder of the languages: `rust/dump.js`. */
export function nodeHelper(path: string, args: readonly string[], bytesPerProcess: number): Batch {
  // Node's warnings, such as the one for WASI, would crowd a crash's cause out of its message.
  return {
    command: process.execPath,
    args: ['--no-warnings', packageFile(`dist/references/languages/${path}`), ...args],
    bytesPerProcess,
  }
}

/** Compiles helper programs once for each content and toolchain, and returns the folder that `build` filled. */
export function buildHelper(
  helper: { language: string; files: readonly string[]; toolchain: readonly string[] },
  context: RunContext,
  build: (folder: string) => Promise<void>,
): Promise<string> {
  const key = digest([
    ...helper.toolchain,
    process.platform,
    process.arch,
    ...helper.files.map((file) => sha256(readFileSync(file))),
  ])
  return cachedFolder(context.cacheDir, `helpers/${helper.language}-${key}`, (folder) => {
    context.progress(`building the ${helper.language} helper`)
    return build(folder)
  })
}

/** Runs `load` on the first call only, so that a warm cache never loads a parser. */
export function lazy<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined
  return () => {
    loading ??= load()
    return loading
  }
}
