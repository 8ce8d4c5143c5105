import type { Ecosystem, Project } from './ecosystem.js'
import { cargo } from './ecosystems/cargo.js'
import { composer } from './ecosystems/composer.js'
import { docker } from './ecosystems/docker.js'
import { go } from './ecosystems/go.js'
import { gradle } from './ecosystems/gradle.js'
import { helm } from './ecosystems/helm.js'
import { hex } from './ecosystems/hex.js'
import { maven } from './ecosystems/maven.js'
import { npm } from './ecosystems/npm.js'
import { nuget } from './ecosystems/nuget.js'
import { pub } from './ecosystems/pub.js'
import { pypi } from './ecosystems/pypi.js'
import { rubygems } from './ecosystems/rubygems.js'
import { swift } from './ecosystems/swift.js'
import { terraform } from './ecosystems/terraform.js'

/** Floors are recorded against it. Raise the major version when what counts as right changes. */
export const TRUTH_VERSION = '1.0.0'

export const PROJECTS: Record<Ecosystem, Project> = {
  npm,
  nuget,
  pypi,
  maven,
  gradle,
  rubygems,
  swift,
  go,
  cargo,
  composer,
  pub,
  hex,
  docker,
  helm,
  terraform,
}

/** Each file's path from the corpus root, and its text. */
export function filesOf(ecosystems: readonly Ecosystem[]): [path: string, text: string][] {
  return ecosystems.flatMap((ecosystem) =>
    Object.entries(PROJECTS[ecosystem].files).map(([path, text]): [string, string] => [`${ecosystem}/${path}`, text]),
  )
}
