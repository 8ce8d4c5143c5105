import { existsSync, statSync } from 'node:fs'
import { posix } from 'node:path'
import picomatch from 'picomatch'
import type { LoadedSource } from '../../corpus/load.js'
import type { TreeEntry } from '../../system/files/tree.js'
import type { ServerOptions } from './options.js'

/** Files that refer to each other, and the manifests that only describe them. No server runs a manifest of this list. */
const FAMILIES = {
  c: {
    sources: '*.{c,h,cc,cpp,cxx,c++,hh,hpp,hxx,h++,inc,inl,ipp,tcc,tpp,def,m,mm,cu,cuh,cppm,ixx}',
    manifests: ['compile_commands.json', 'compile_flags.txt', '.clangd'],
  },
  dart: { sources: '*.dart', manifests: ['pubspec.yaml'] },
  elixir: { sources: '*.{ex,exs}', manifests: [] },
  go: { sources: '*.go', manifests: ['go.{mod,sum,work,work.sum}', 'modules.txt', '*.h'] },
  java: { sources: '*.{java,kt,kts}', manifests: [] },
  javascript: { sources: '*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,astro}', manifests: ['*.json', '*.d.{ts,mts,cts}.map'] },
  python: { sources: '*.{py,pyi}', manifests: ['pyrightconfig.json', 'py.typed'] },
  rust: { sources: '*.rs', manifests: ['Cargo.{toml,lock}'] },
}

export type Family = keyof typeof FAMILIES

const glob = (patterns: string | string[]) => picomatch(patterns, { dot: true, nocase: true })

/** Sources that a server runs when it finds them. One that is selected is still measured, since its text is sent. */
const isRunByServers = glob([
  '{tsserver,tsserverlibrary}.js',
  '{astro,babel,eslint,graphql,nuxt,postcss,prettier,stylelint,svelte,tailwind,vetur,vite,vue}.config.*',
  '{setup,sitecustomize,usercustomize}.py',
  '*.gradle.kts',
  'Package{,@*}.swift',
  'mix.exs',
  'build.{zig,sbt,sc,mill}',
  '{Gemfile,gems.rb,Rakefile,*.gemspec}',
])

/** Of installed packages, a server gets what says where names are defined, and no code. */
const describesPackage = glob(['*.d.{ts,mts,cts}{,.map}', '{package,tsconfig*}.json'])

export function familiesOf({ files }: Pick<LoadedSource, 'files'>): Family[] {
  const endings = [...new Set(files.map(({ path }) => endingOf(path)))]
  return (Object.keys(FAMILIES) as Family[]).filter((family) => endings.some((each) => glob(FAMILIES[family].sources)(each)))
}

/** What a server's copy lacks. Unless the corpus is trusted, that is all but its language's sources and inert manifests. */
export function keptFromServer({ trustCorpus }: ServerOptions, source: LoadedSource): (item: TreeEntry) => boolean {
  if (trustCorpus) return () => false
  const selected = new Set(source.files.map(({ path }) => path))
  const holdsSelected = new Set([...selected].flatMap(foldersAround))
  const endings = new Set([...selected].map(endingOf))
  const families = familiesOf(source)
  const isSource = glob(families.map((family) => FAMILIES[family].sources))
  const isManifest = glob(families.flatMap((family) => FAMILIES[family].manifests))

  const isGiven = ({ path, absolutePath, entry }: TreeEntry): boolean => {
    const { name } = entry
    // A link to a folder shows only what was copied to that folder.
    const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && leadsToFolder(absolutePath))
    if (/(^|\/)node_modules(\/|$)/.test(path)) return families.includes('javascript') && (isFolder || describesPackage(name))
    if (isRunByServers(name)) return false
    if (holdsSelected.has(path.normalize('NFC'))) return true
    if (!isFolder && isManifest(name) && !/(^|\/)\.[^/]*\/|(^|\/)\.[^/]*\.json$/.test(path)) return true
    // Tools keep their settings, and their own copies of themselves, under hidden names.
    if (name.startsWith('.') || source.ignored?.has(absolutePath)) return false
    return isFolder || isSource(name) || endings.has(endingOf(path))
  }
  return (item) => !isGiven(item)
}

function leadsToFolder(link: string): boolean {
  return existsSync(link) && statSync(link).isDirectory()
}

/** A file's extension, or its whole name where it has none. */
function endingOf(path: string): string {
  return posix.extname(path) || posix.basename(path)
}

function foldersAround(path: string): string[] {
  const folder = posix.dirname(path)
  return folder === '.' ? [] : [folder, ...foldersAround(folder)]
}
