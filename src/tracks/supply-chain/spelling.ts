import type { Ecosystem } from '../../corpus/manifests/ecosystem.js'

/** How one ecosystem's names and versions may be spelt without meaning another package or release. */
interface Spelling {
  purlTypes: string[]
  name?(lowerCase: string): string
  version?(version: string): string
}

const withoutV = (version: string) => version.replace(/^v(?=\d)/, '')
const withoutTrailingZeros = (version: string) =>
  version.toLowerCase().replace(/^\d+(\.\d+)*/, (release) => release.replace(/(\.0+)+$/, ''))

const java: Spelling = { purlTypes: ['maven', 'gradle'], name: (name) => name.replace(':', '/') }

const SPELLINGS: Record<Ecosystem, Spelling> = {
  npm: { purlTypes: ['npm'], version: withoutV },
  nuget: { purlTypes: ['nuget'], version: withoutTrailingZeros },
  // PEP 503 and PEP 440.
  pypi: {
    purlTypes: ['pypi'],
    name: (name) => name.replace(/\[.*\]$/, '').replace(/[-_.]+/g, '-'),
    version: (version) => withoutTrailingZeros(withoutV(version)),
  },
  maven: java,
  gradle: java,
  // A gem's version has no hyphen, so one starts the platform.
  rubygems: { purlTypes: ['gem'], version: (version) => version.replace(/-(x86|x64|arm|aarch64|universal|java).*$/, '') },
  // SwiftPM itself identifies a package by the last segment of its URL.
  swift: {
    purlTypes: ['swift', 'github'],
    name: (name) => name.replace(/(\.git)?\/*$/, '').replace(/^.*\//, ''),
    version: withoutV,
  },
  go: { purlTypes: ['golang'], version: (version) => withoutV(version).replace(/\+incompatible$/, '') },
  cargo: { purlTypes: ['cargo'] },
  composer: { purlTypes: ['composer'], version: withoutV },
  pub: { purlTypes: ['pub'] },
  hex: { purlTypes: ['hex'] },
  docker: {
    purlTypes: ['docker', 'oci'],
    name: (name) => name.replace(/^((index\.|registry-1\.)?docker\.io\/)?(library\/)?/, ''),
  },
  helm: { purlTypes: ['helm'], version: withoutV },
  terraform: {
    purlTypes: ['terraform'],
    name: (name) => name.replace(/^((module|provider):)?(registry\.terraform\.io\/)?/, ''),
    version: withoutV,
  },
}

export function foldName(ecosystem: Ecosystem, name: string): string {
  const lowerCase = name.trim().toLowerCase()
  return SPELLINGS[ecosystem].name?.(lowerCase) ?? lowerCase
}

/** `==1.2`, `=1.2` and `[1.2]` allow one version, so they are that version. Any other range is not. */
export function foldVersion(ecosystem: Ecosystem, version: string): string {
  const bare = version
    .trim()
    .replace(/^=+\s*/, '')
    .replace(/^\[([^,]+)\]$/, '$1')
  return SPELLINGS[ecosystem].version?.(bare) ?? bare
}

/** A row with no purl, or a `generic` one, claims no ecosystem. */
export function admitsType(ecosystem: Ecosystem, purlType: string | undefined): boolean {
  return purlType === undefined || purlType === 'generic' || SPELLINGS[ecosystem].purlTypes.includes(purlType)
}
