import { isUtf8 } from 'node:buffer'
import { diskPath, type LoadedSource } from '../../../corpus/load.js'
import { increment, sortedBy } from '../../../model/order.js'
import { type RunContext, yieldToEventLoop } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { contentOf, treeOf } from '../tree.js'

export interface ChosenFile {
  path: string
  /** A name that it seems to define: of those, the one that most other files mention. */
  name: string | undefined
}

export const WORD = /[\p{L}\p{N}_$]+/gu

const MODIFIER =
  'abstract|async|data|declare|default|export|final|internal|local|open|partial|private|protected|pub|public|sealed|static'
const KEYWORD = 'class|def|defmodule|enum|fn|fun|func|function|interface|module|object|struct|trait|type|export const'
// A shorter one, such as `is`, is in every comment.
const NAME = String.raw`(\p{L}[\p{L}\p{N}_$]{2,})`

// After a keyword, or as C writes a function at the start of a line.
const DECLARED = new RegExp(
  String.raw`^[ \t]*(?:(?:${MODIFIER}) )*(?:${KEYWORD}) +${NAME}(?![\w./])|^\w+(?: \w+){0,3}[ *]+${NAME}\(`,
  'gmu',
)

/**
 * The text files of a source in a seeded order, with those first that define a name which another file mentions.
 * That is a guess from the text. Asking the tool would draw other files whenever it improved, and so change its findings.
 */
export async function chooseFiles(source: LoadedSource, seed: number, { signal }: RunContext): Promise<ChosenFile[]> {
  const tree = treeOf(source.root)
  const files: { path: string; names: string[] }[] = []
  const [mentions, declarations] = [new Map<string, number>(), new Map<string, number>()]
  for (const path of source.files.map((file) => diskPath(source, file))) {
    await yieldToEventLoop(signal)
    const bytes = contentOf(tree, path)
    if (!bytes || !isUtf8(bytes) || bytes.includes(0)) continue
    const text = bytes.toString('utf8').replace(/^\uFEFF/, '')
    if (text.trim() === '') continue
    const names = [...new Set(Array.from(text.matchAll(DECLARED), ([, keyed, plain]) => keyed ?? plain ?? ''))]
    for (const word of new Set(text.match(WORD))) increment(mentions, word)
    for (const name of names) increment(declarations, name)
    files.push({ path, names })
  }
  // A name that many files define, such as `main`, says little about who uses which. A C header and its source are two.
  const users = (name: string) => {
    const definers = declarations.get(name) ?? 0
    return definers > 2 ? 0 : (mentions.get(name) ?? 0) - definers
  }
  const chosen = files.map(({ path, names }) => ({ path, name: names.toSorted((a, b) => users(b) - users(a))[0] }))
  const rank = ({ path, name }: ChosenFile) => (!name || /\.(md|mdx|rst|txt)$/i.test(path) ? 2 : users(name) > 0 ? 0 : 1)
  return sortedBy(chosen, (file) => `${rank(file)}${digest([seed, file.path.normalize('NFC')])}`)
}
