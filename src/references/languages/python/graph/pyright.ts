import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { messageOf, RecallError } from '../../../../model/errors.js'
import { clean, readText } from '../../../../system/files/text.js'
import { walkTree } from '../../../../system/files/tree.js'
import { isInside, packageFile } from '../../../../system/paths.js'
import { temporaryFolder } from '../../../../system/process/cleanup.js'
import { run } from '../../../../system/process/run.js'
import type { BindJob } from '../../../graph/contract.js'

/** A line from 1, and a column from 0 in UTF-16 units. */
export interface Position {
  file: string
  line: number
  column: number
}

/** Where each name is defined. A module is defined at the start of its file. */
export type Definitions = (question: Position) => Position[]

// The same on every machine, and with no branch left out for its platform.
const CONFIG = { pythonPlatform: 'All', extraPaths: ['src'] }

/**
 * Asks pyright about a copy of the source's Python files, to which `added` is added. It sees no interpreter, no installed
 * package and none of the source's own settings, so the answers depend on the files alone.
 */
export async function askPyright(
  pyrightFolder: string,
  { root, files, others, context }: BindJob,
  added: ReadonlyMap<string, string>,
  questions: readonly Position[],
): Promise<Definitions> {
  const scratch = temporaryFolder()
  try {
    const folder = join(scratch.path, 'source')
    const all = new Set([...files, ...others])
    // A source that is itself a package imports its modules by its own name.
    const copyRoot = all.has(join(root, '__init__.py')) ? join(folder, basename(root)) : folder
    const toCopy = (path: string) => join(copyRoot, relative(root, path))
    const fromCopy = (path: string) => (isInside(copyRoot, path) ? join(root, relative(copyRoot, path)) : path)
    const write = (path: string, text: string) => {
      mkdirSync(dirname(toCopy(path)), { recursive: true })
      writeFileSync(toCopy(path), text)
    }
    // A stub would hide the code that it describes.
    for (const path of all) if (!(path.endsWith('.pyi') && all.has(path.slice(0, -1)))) write(path, clean(readText(path)))
    for (const [path, text] of added) write(path, text)
    writeFileSync(
      join(folder, 'pyrightconfig.json'),
      JSON.stringify({ ...CONFIG, typeshedPath: standardStubs(pyrightFolder, scratch.path) }),
    )

    const distinct = new Map(questions.map((question) => [keyOf(question), { ...question, file: toCopy(question.file) }]))
    const args = [
      packageFile('dist/references/languages/python/graph/ask-server.js'),
      join(pyrightFolder, 'langserver.index.js'),
      folder,
    ]
    const options = { input: JSON.stringify([...distinct.values()]), env: { PATH: '' }, signal: context.signal }
    const { stdout } = await run(process.execPath, args, options).catch((error) => {
      context.signal.throwIfAborted()
      throw new RecallError(`pyright failed: ${messageOf(error)}\nIf the source is too large for it, narrow its \`include\`.`)
    })
    const answers = JSON.parse(stdout) as Position[][]
    const byKey = new Map([...distinct.keys()].map((key, index) => [key, answers[index] ?? []]))
    return (question) => byKey.get(keyOf(question))?.map((each) => ({ ...each, file: fromCopy(each.file) })) ?? []
  } finally {
    scratch.remove()
  }
}

// pyright also comes with stubs for hundreds of packages, and searches them all for each name of the standard library.
function standardStubs(pyrightFolder: string, parent: string): string {
  const typeshed = join(parent, 'typeshed-fallback')
  mkdirSync(join(typeshed, 'stubs'), { recursive: true })
  cpSync(join(pyrightFolder, 'dist', 'typeshed-fallback', 'stdlib'), join(typeshed, 'stdlib'), { recursive: true })
  // At each answer it looks for the stub's own source, and through the whole graph of imports unless that is beside it.
  for (const { absolutePath } of [...walkTree(typeshed)])
    if (absolutePath.endsWith('.pyi')) writeFileSync(absolutePath.slice(0, -1), '')
  return typeshed
}

function keyOf({ file, line, column }: Position): string {
  return `${file}:${line}:${column}`
}
