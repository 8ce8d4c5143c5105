import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { groupBy } from '../../../../model/order.js'
import type { BindJob } from '../../../graph/contract.js'
import type { FileSyntax } from './syntax.js'

export interface Module {
  name: string
  files: FileSyntax[]
  /** The source's other modules that it imports. */
  needs: Module[]
}

type Parse = (files: readonly string[]) => Promise<FileSyntax[]>

const MANIFEST = /^Package(@swift-.*)?\.swift$/
/** Where SwiftPM looks for a target that has no `path`. */
const SOURCE_FOLDERS = ['Sources', 'Source', 'src', 'srcs']

/** The modules that have a selected file and those that they need, each after what it needs. No other is parsed. */
export async function findModules({ root, files, others }: BindJob, parse: Parse): Promise<Module[]> {
  const all = [...files, ...others]
  const manifests = await parse(all.filter(isManifest))
  const filesOf = groupFiles(root, all, new Map(manifests.flatMap(targetFolders)))
  const found = new Map<string, Module | undefined>()
  const ordered: Module[] = []
  const visit = async (name: string): Promise<Module | undefined> => {
    const paths = filesOf.get(name)
    // While it is being read it is no module, which breaks any circle.
    if (!paths || found.has(name)) return found.get(name)
    found.set(name, undefined)
    const module: Module = { name, files: await parse(paths), needs: [] }
    for (const imported of new Set(module.files.flatMap(({ imports }) => imports.map((each) => each.module)))) {
      const needed = await visit(imported)
      if (needed) module.needs.push(needed)
    }
    found.set(name, module)
    ordered.push(module)
    return module
  }
  const selected = new Set(files)
  for (const [name, paths] of filesOf) if (paths.some((path) => selected.has(path))) await visit(name)
  return ordered
}

function isManifest(file: string): boolean {
  return MANIFEST.test(basename(file))
}

// A manifest is code, so it is only read: the targets whose names it spells out are modules. Each other folder at the top is
// one too, as in an Xcode project, and so are the files beside them.
function groupFiles(root: string, files: readonly string[], targets: ReadonlyMap<string, string>): Map<string, string[]> {
  const folderOf = (file: string): string => {
    for (let folder = dirname(file); folder.length >= root.length && folder !== dirname(folder); folder = dirname(folder)) {
      if (targets.has(folder)) return folder
    }
    return join(root, relative(root, dirname(file)).split(sep)[0] ?? '')
  }
  const grouped = groupBy(files, (file) => (isManifest(file) ? file : folderOf(file)))
  const byName = new Map<string, string[]>()
  // The targets come first, so that they keep their names.
  for (const [folder, paths] of [...grouped].sort(([a], [b]) => Number(targets.has(b)) - Number(targets.has(a)))) {
    const written = targets.get(folder) ?? (folder === root ? 'Root' : basename(folder))
    let name = written.replace(/^\d|\P{XID_Continue}/gu, '_')
    while (byName.has(name)) name += '_'
    byName.set(name, paths)
  }
  return byName
}

// `.target(name: "A")` is also how another target depends on A, and then has no path.
function targetFolders({ file, targets }: FileSyntax): [folder: string, name: string][] {
  const placed = new Set(targets.flatMap(({ name, path }) => (path === undefined ? [] : name)))
  return targets.flatMap(({ name, path, isTest }) => {
    const usual = placed.has(name) ? [] : [isTest ? 'Tests' : 'Plugins', ...SOURCE_FOLDERS].map((folder) => join(folder, name))
    return (path === undefined ? usual : [path]).map((each): [string, string] => [resolve(dirname(file), each), name])
  })
}
