import { isAbsolute } from 'node:path'
import type { End } from '../truth/ends.js'
import type { Entity } from '../truth/entities.js'
import type { Truth } from '../truth/truth.js'
import { contradicted, neutral, type Unmatched, unjudged } from './settle.js'

/** The verdict on an end in a file that the compiler did not read. Undefined if it did. */
export function judgeFile(path: string, truth: Truth): Unmatched | undefined {
  if (truth.files.has(path)) return undefined
  const isLibrary = isAbsolute(path) || /^\.\.\/|^<|:|(^|\/)node_modules\//.test(path)
  return isLibrary || truth.has(path) ? neutral('outside') : contradicted(`the source has no file ${path}`)
}

/** The verdict on an end that its file does not declare. */
export function judgeUndeclared({ file, name }: End, truth: Truth): Unmatched {
  const inFile = judgeFile(file, truth)
  if (inFile) return inFile
  return truth.unreadMention(file, name)
    ? unjudged(`the compiler passes over code in ${file} that names ${name}`)
    : contradicted(`${file} defines no ${name}`)
}

/** A callee that no file declares may be a library's, a local variable or a callback. */
export function judgeUndeclaredCallee(from: Entity, to: End, truth: Truth): Unmatched {
  const verdict = judgeUndeclared(to, truth)
  if (verdict.is !== 'contradicted') return verdict
  const sites = truth.sitesIn(from)
  const named = sites.filter(({ name }) => name === to.name)
  const unbound = named.filter((site) => !truth.callAt(site))
  if (!truth.files.has(to.file)) return unbound.length > 0 ? neutral('outside') : verdict
  const mayBeValue = unbound.some((site) => site.to === 'dynamic' || site.to === 'unresolved')
  if (mayBeValue && truth.hasWord(to.file, to.name)) return neutral('value')
  if (named.length === 0 && isLocalVariable(from, to, truth)) return neutral('local')
  if (to.unlisted !== 'nameless') return { ...verdict, line: named[0]?.line }
  const isInside = to.line === undefined || from.kind === 'file' || truth.entities.around(to.file, to.line).includes(from)
  if (to.file === from.file && isInside) return neutral('local')
  const open = sites.find((site) => site.to === 'dynamic' || site.to === 'unresolved' || site.orValue)
  return open ? unjudged('it calls a value, which could be this function', open.line) : verdict
}

// It is written in the caller at its line, and again further down.
function isLocalVariable({ declarations }: Entity, { file, name, line, unlisted }: End, truth: Truth): boolean {
  if (unlisted !== 'written' || line === undefined) return false
  return declarations.some((each) => each.file === file && each.line <= line && truth.hasWord(file, name, line + 2, each.endLine))
}
