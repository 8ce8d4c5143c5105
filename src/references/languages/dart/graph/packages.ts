import { rmSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { groupBy } from '../../../../model/order.js'
import type { BindJob } from '../../../graph/contract.js'
import type { Copy } from '../../../graph/copy.js'

const NAME = /^name:[ \t]*['"]?(\w+)/m
const PACKAGE_URI = /['"]package:(\w+)/g

interface Package {
  name: string
  folder: string
  /** Its own, and those of any package inside it. */
  files: string[]
}

/** Does what `pub get` would for the source's own packages, so that `package:` imports resolve. Returns their names. */
export function writePackageConfigs({ root, files, others }: BindJob, copy: Copy): Set<string> {
  const pubspecs = others.filter((file) => basename(file) === 'pubspec.yaml')
  const packages = pubspecs.flatMap((file): Package[] => {
    const [name, folder] = [NAME.exec(copy.textOf(file))?.[1], dirname(file)]
    return name ? [{ name, folder, files: [...files, ...others].filter((each) => each.startsWith(join(folder, sep))) }] : []
  })
  // The server would check each of them, and take a workspace's members apart.
  for (const file of pubspecs) rmSync(copy.pathOf(file))
  const byName = groupBy(packages, ({ name }) => name)
  const isUnique = ({ name }: Package) => byName.get(name)?.length === 1
  const namedIn = (paths: string[]) =>
    paths.flatMap((path) => [...copy.textOf(path).matchAll(PACKAGE_URI)].flatMap(([, name = '']) => byName.get(name) ?? []))
  // It reads all of each package that it is told of, so it hears only of those that the selected files can reach.
  const selected = new Set(files)
  const reached = new Set([...packages.filter((each) => each.files.some((file) => selected.has(file))), ...namedIn(files)])
  for (const each of reached) for (const next of namedIn(each.files)) reached.add(next)
  const write = (folder: string, visible: Package[]) => {
    const entries = visible.map(({ name, folder }) => ({
      name,
      rootUri: `${pathToFileURL(copy.pathOf(folder))}/`,
      packageUri: 'lib/',
    }))
    copy.write(join(folder, '.dart_tool', 'package_config.json'), JSON.stringify({ configVersion: 2, packages: entries }))
  }
  const unique = [...reached].filter(isUnique)
  write(root, unique)
  // A name such as `example` may be taken many times, and then means the package that says it.
  for (const each of reached) if (!isUnique(each)) write(each.folder, [...unique, each])
  return new Set(byName.keys())
}
