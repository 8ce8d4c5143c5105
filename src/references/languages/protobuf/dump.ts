// Answers for each file from the cache, or else from a protoc that it shares with the files after it, or else from its own.
import { messageOf } from '../../../model/errors.js'
import { readCached, writeCached } from '../../../system/cache/store.js'
import { digest } from '../../../system/files/hash.js'
import type { Parsed } from '../../contract.js'
import { serve } from '../../serve.js'
import { compileAlone, compileTogether, type Settings } from './compile.js'
import { canShareRun, groupWith, type Member } from './groups.js'
import { cacheKeyOf, type Input, readInput } from './inputs.js'

type Unreadable = { error: string; reason: 'unreadable' }
type Entry = [key: string, parsed: Parsed]

const FILES_AHEAD = 128
// Where most files are rejected, smaller groups would only add to the runs.
const FEWEST_TO_HALVE = 8

const settings = JSON.parse(process.argv[2] ?? '') as Settings
const { RECALL_SOURCE_ROOT: root = '', RECALL_CACHE_PREFIX: cachePrefix } = process.env

// These hold only the files whose turn is near. `inputs` is by absolute path.
const inputs = new Map<string, Input | Unreadable>()
const answers = new WeakMap<Input, Parsed>()
const grouped = new WeakSet<Input>()
let answered = 0

await serve(async (path, paths) => {
  const input = lookUp(path)
  inputs.delete(path)
  answered += 1
  if ('error' in input) return input
  if (needsGroup(input)) {
    const group = groupWith(input, candidatesAmong(paths.slice(answered, answered + FILES_AHEAD)))
    for (const member of group) grouped.add(member)
    // Whatever goes wrong, each file then has a run of its own, and only the one at fault is blamed.
    if (group.length > 1) await compileGroup(group).catch(() => {})
  }
  return answers.get(input) ?? remember(input, await compileAlone(input, root, settings))
})

function lookUp(path: string): Input | Unreadable {
  const input = inputs.get(path) ?? readWithCachedAnswer(path)
  inputs.set(path, input)
  return input
}

function readWithCachedAnswer(path: string): Input | Unreadable {
  try {
    const input = readInput(path, root, settings)
    const entry = cachePrefix ? readCached<Entry>(entryPath(input)) : undefined
    if (entry && entry[0] === cacheKeyOf(input)) answers.set(input, entry[1])
    return input
  } catch (error) {
    return { error: messageOf(error), reason: 'unreadable' }
  }
}

function needsGroup(input: Input): input is Member {
  return !answers.has(input) && !grouped.has(input) && canShareRun(input)
}

function* candidatesAmong(paths: readonly string[]): Generator<Member> {
  for (const path of paths) {
    const input = lookUp(path)
    if (!('error' in input) && needsGroup(input)) yield input
  }
}

async function compileGroup(group: Member[]): Promise<void> {
  const definitions = await compileTogether(group, settings)
  if (definitions) {
    for (const [member, found] of definitions) remember(member, found)
  } else if (group.length >= FEWEST_TO_HALVE) {
    const middle = group.length >> 1
    await compileGroup(group.slice(0, middle))
    await compileGroup(group.slice(middle))
  }
}

function remember(input: Input, parsed: Parsed): Parsed {
  answers.set(input, parsed)
  const key = cacheKeyOf(input)
  // A crash may be the machine's doing, so it is tried again next time.
  const hasCrashed = 'error' in parsed && parsed.reason === 'parser crashed'
  if (!cachePrefix || hasCrashed) return parsed
  if (key) writeCached(entryPath(input), [key, parsed] satisfies Entry, warn)
  else warn('protoc compiles some files again on every run, since an import that they reach is not the plain path of a file.')
  return parsed
}

function warn(text: string): void {
  console.log(`vitest-recall: ${text}`)
}

function entryPath({ path }: Input): string {
  return `${cachePrefix}-${digest([path], 24)}`
}
