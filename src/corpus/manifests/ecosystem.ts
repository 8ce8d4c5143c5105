export const ECOSYSTEMS = [
  'npm',
  'nuget',
  'pypi',
  'maven',
  'gradle',
  'rubygems',
  'swift',
  'go',
  'cargo',
  'composer',
  'pub',
  'hex',
  'docker',
  'helm',
  'terraform',
] as const

export type Ecosystem = (typeof ECOSYSTEMS)[number]

/** One authored project: its files, and what they depend on. */
export interface Project {
  /** By path in the ecosystem's folder. Manifests come before their lockfiles, since a finding points at the first mention. */
  files: Record<string, string>
  /** The direct production dependencies, which a scanner must list. */
  required: Package[]
  /** Development and transitive dependencies. Scanners differ on these by design, so listing one is neither right nor wrong. */
  optional: Package[]
  /**
   * Other names that a scanner may fairly list: the project itself, its toolchain, and the transitive dependencies that
   * it finds by resolving a manifest that has no lockfile.
   */
  neutral: string[]
}

export interface Package {
  name: string
  /** The one version that the files settle on. A range with no lockfile has none. */
  version?: string
  /** Other names for the same package. */
  aliases?: string[]
  /** Other names for the same version, such as an image's digest. */
  versionAliases?: string[]
  /** How the manifest mentions it, where that is not by its name. */
  written?: string
  /** What makes it hard. */
  trap?: string
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`
}
