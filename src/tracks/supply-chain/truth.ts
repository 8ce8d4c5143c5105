import { posix } from 'node:path'
import type { Ecosystem, Package } from '../../corpus/manifests/ecosystem.js'
import { filesOf, PROJECTS } from '../../corpus/manifests/projects.js'
import { excerpt } from '../../model/finding.js'
import type { Row } from './row.js'
import { admitsType, foldName } from './spelling.js'

/** A package of the corpus, and where it is first mentioned. */
export interface Known extends Package {
  ecosystem: Ecosystem
  required: boolean
  place: { file: string; line: number; text: string }
}

export interface Truth {
  ecosystems: Ecosystem[]
  packages: Known[]
  /** The versions of the package that a row names: none if it is invented. */
  identify(row: Row): Known[] | 'neutral'
}

export function truthOf(ecosystems: Ecosystem[]): Truth {
  const packages = ecosystems.flatMap((ecosystem) => {
    const { required, optional } = PROJECTS[ecosystem]
    return [...required, ...optional].map((each) => ({
      ...each,
      ecosystem,
      required: required.includes(each),
      place: placeOf(ecosystem, each),
    }))
  })
  // Scanners also list the manifests that they read, and name a project after its folder.
  const paths = new Set(
    filesOf(ecosystems).flatMap(([path]) => [path, posix.dirname(path)].flatMap((each) => [each, posix.basename(each)])),
  )
  const identify: Truth['identify'] = (row) => {
    const named = (ecosystem: Ecosystem, names: string[]) =>
      names.flatMap(withBareArtifact).some((name) => foldName(ecosystem, name) === foldName(ecosystem, row.name))
    const found = packages.filter(
      ({ ecosystem, name, aliases = [] }) => admitsType(ecosystem, row.type) && named(ecosystem, [name, ...aliases]),
    )
    if (found.length > 0) return found
    const neutral =
      row.subject ||
      row.name === '.' ||
      paths.has(row.name.replace(/^\.?\//, '')) ||
      ecosystems.some((ecosystem) => admitsType(ecosystem, row.type) && named(ecosystem, PROJECTS[ecosystem].neutral))
    return neutral ? 'neutral' : []
  }
  return { ecosystems, packages, identify }
}

/** Some scanners give a Maven artifact without its group. */
function withBareArtifact(name: string): string[] {
  return name.includes(':') ? [name, name.slice(name.indexOf(':') + 1)] : [name]
}

function placeOf(ecosystem: Ecosystem, { name, written = name }: Package): Known['place'] {
  for (const [file, content] of filesOf([ecosystem])) {
    const lines = content.split('\n')
    const index = lines.findIndex((line) => line.includes(written))
    if (index >= 0) return { file, line: index + 1, text: excerpt(lines[index] ?? '') }
  }
  throw new Error(`No ${ecosystem} manifest mentions ${written}`)
}
