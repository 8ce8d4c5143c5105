import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Edit } from '../contract.js'
import { contentOf, edited, type Tree, treeOf } from '../tree.js'
import { type ChosenFile, WORD } from './choose-files.js'
import { caseOfFiles, type Step } from './step.js'

const BLANK_LINES = 3

/** Every edit on each of the first `count` files, committed on every second one. A file's steps do not depend on `count`. */
export function fileSteps(root: string, files: readonly ChosenFile[], count: number): Step[] {
  // A source's only file is edited twice.
  const drawn = (files.length === 1 ? [...files, ...files] : files).slice(0, count)
  return drawn.flatMap((file, turn) => stepsOn(treeOf(root), file, turn))
}

/**
 * In this order, the undone edits end at the commit, where `git status` shows nothing. And the steps that need a clean
 * start take the build that the step before them was compared with.
 */
function stepsOn(original: Tree, { path, name }: ChosenFile, turn: number): Step[] {
  const text = contentOf(original, path)?.toString('utf8') ?? ''
  const deleted = edited(original, new Map([[path, undefined]]))
  const holding = (content: string, at = path) => edited(deleted, new Map([[at, Buffer.from(content)]]))
  const destination = destinationOf(original.root, path, turn)
  const shown = path.normalize('NFC')
  const step = (edit: Edit, label: string, from: Tree, to: Tree): Step => ({
    edit,
    label,
    from,
    to,
    committed: turn % 2 === 1,
    cases: [caseOfFiles([path, destination])],
  })

  const [cut, shifted] = [holding(firstHalf(text)), holding(withBlankLines(text))]
  const lastText = name ? renamed(withBlankLines(text), name) : withBlankLines(text)
  const last = holding(lastText)
  const renaming = { ...step('same-mtime', `renaming ${name} in ${shown}`, shifted, last), startsClean: true, keepsMtime: true }
  return [
    { ...step('undo', `cutting ${shown} in half`, original, cut), startsClean: true },
    step('undo', `undoing the cut of ${shown}`, cut, original),
    step('delete', `deleting ${shown}`, original, deleted),
    step('restore', `restoring ${shown}`, deleted, original),
    { ...step('add', `adding ${shown}`, deleted, original), startsClean: true },
    step('shift', `shifting ${shown}`, original, shifted),
    ...(name ? [renaming] : []),
    step('move', `moving ${shown} to ${destination.normalize('NFC')}`, last, holding(lastText, destination)),
  ]
}

function firstHalf(text: string): string {
  const lines = text.trimEnd().split(/(?<=\n)/)
  const parts = lines.length > 1 ? lines : [...text.trim()]
  return parts.slice(0, Math.floor(parts.length / 2)).join('')
}

// Below what must stay first: a BOM, `#!` or `<?php`.
function withBlankLines(text: string): string {
  const blank = (text.includes('\r\n') ? '\r\n' : '\n').repeat(BLANK_LINES)
  return text.replace(/^\uFEFF?(?:(?:#!|<\?).*\r?\n)?/, (top) => top + blank)
}

/** The name's last letter becomes its neighbour in the alphabet, so that the file keeps its size. */
function renamed(text: string, name: string): string {
  const other = name.replace(/\p{L}(?=\P{L}*$)/u, (letter) => {
    const code = letter.codePointAt(0) ?? 0
    const next = String.fromCodePoint(code + 1)
    return /\p{L}/u.test(next) && Buffer.byteLength(next) === Buffer.byteLength(letter) ? next : String.fromCodePoint(code - 1)
  })
  return text.replace(WORD, (word) => (word === name ? other : word))
}

/** Another name, another folder, another folder, another name: so each is tried both committed and not. */
function destinationOf(root: string, path: string, turn: number): string {
  const { dir, base } = posix.parse(path)
  for (let word = 'moved'; ; word += '_') {
    const isRenamed = turn % 4 === 0 || turn % 4 === 3
    const entry = posix.join(dir, isRenamed ? `${word}_${base}` : word)
    if (!existsSync(join(root, entry))) return isRenamed ? entry : posix.join(entry, base)
  }
}
