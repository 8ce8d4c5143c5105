// protoc puts all the files of one run into one pool. A file sees only what it imports, so company can make a sound file
// fail, which the caller notices, but cannot change what it defines. The one exception is descriptor.proto: from the moment
// that a copy is built, it says which options exist, in place of the one inside protoc.
import type { Input, Proto } from './inputs.js'

/** An input whose imports are all known and found. */
export interface Member extends Input {
  imports: Map<string, Proto>
}

const OPTIONS_TYPE = /^google\.protobuf\.\w+Options$/
const MOST_MEMBERS = 64

export function canShareRun(input: Input): input is Member {
  const imported = [...(input.imports?.values() ?? [undefined])]
  if (!imported.every((proto) => proto !== undefined)) return false
  return !definesOptions(input.proto) && imported.filter(definesOptions).length <= 1
}

/** `first`, and those of `others` that give no import name or type name a second meaning. */
export function groupWith(first: Member, others: Iterable<Member>): Member[] {
  const group = [first]
  const meanings = new Map(meaningsOf(first))
  for (const other of others) {
    const its = meaningsOf(other)
    if (its.some(([name, meaning]) => (meanings.get(name) ?? meaning) !== meaning)) continue
    for (const [name, meaning] of its) meanings.set(name, meaning)
    if (group.push(other) === MOST_MEMBERS) break
  }
  return group
}

/** The name of the descriptor.proto that it imports, and the imports that protoc builds before that one. */
export function optionsOrder({ imports }: Member): { descriptor: string | undefined; before: string[] } {
  const names = [...imports.keys()]
  const at = [...imports.values()].findIndex(definesOptions)
  return at === -1 ? { descriptor: undefined, before: [] } : { descriptor: names[at], before: names.slice(0, at) }
}

function definesOptions({ types }: Proto): boolean {
  return types.some((type) => OPTIONS_TYPE.test(type))
}

function meaningsOf(member: Member): [name: string, meaning: string][] {
  const meanings: [string, string][] = [['options', optionsOrder(member).descriptor ?? 'built in']]
  // Some disks do not tell names apart by case.
  for (const [name, { hash }] of member.imports) meanings.push([`import ${name.toLowerCase()}`, `${name} ${hash}`])
  for (const { types, hash } of [member.proto, ...member.imports.values()]) {
    for (const type of types) meanings.push([type, hash])
  }
  return meanings
}
