import { existsSync } from 'node:fs'
import { basename, join, relative, resolve } from 'node:path'
import { isUnmeasured, messageOf, RecallError } from '../../model/errors.js'
import { shellWord } from '../../report/messages/phrases.js'
import { clean, readTextIfPresent } from '../../system/files/text.js'
import { commandsIn, LOCKFILES, workspaceOf } from '../../system/packages/workspace.js'
import { isInside, toPosix } from '../../system/paths.js'
import { run } from '../../system/process/run.js'
import { repositoryOf } from './workflow.js'

interface Dependency {
  name: string
  /** Where on this machine it is installed from, if not from a registry or a server. */
  path: string | undefined
}

const ON_THIS_MACHINE = /^(?:(?:git\+)?file:(?:\/\/)?|link:|portal:|(?=\.{0,2}\/))([^#]*)/

/** Why the install would fail in a fresh clone of the project's repository, and how to mend each cause. */
export async function cloneProblems(project: string): Promise<string[]> {
  const [repository, { root, manager }] = [repositoryOf(project), workspaceOf(project)]
  const { add } = commandsIn(project)
  const dependencies = [...new Set([project, root])].flatMap(dependenciesOf)
  // npm and pnpm install a peer by themselves.
  const needed = manager === 'yarn' ? ['vitest', 'vitest-recall'] : ['vitest-recall']
  const problems = needed
    .filter((each) => !dependencies.some(({ name }) => name === each))
    .map((name) => `package.json does not list ${name}, so a clone would not install it. Add it to the devDependencies.`)
  const inside = [join(root, LOCKFILES[manager])].filter((path) => existsSync(path))
  for (const { name, path } of dependencies) {
    if (path === undefined) continue
    if (existsSync(path) && isInside(repository, path)) {
      inside.push(path)
      continue
    }
    const [copy, tarball] = /\.(tgz|tar\.gz)$/.test(path) ? ['Copy it', basename(path)] : ['Put its `npm pack`', '<tarball>']
    problems.push(
      `${name} is installed from ${path}, which a clone does not have. ${copy} into this folder, commit it, and run: ${add} ${name}@./${tarball}`,
    )
  }
  for (const path of inside) {
    const shown = toPosix(relative(project, path))
    if (await isIgnored(path, repository))
      problems.push(`git ignores ${shown}, which the install needs. Run: git add --force ${shellWord(shown)}`)
  }
  return problems
}

/** The tarball in the project from which this package is installed, if there is one. */
export function ownTarball(project: string): string | undefined {
  const { path } = dependenciesOf(project).find(({ name }) => name === 'vitest-recall') ?? {}
  return path?.endsWith('.tgz') && isInside(repositoryOf(project), path) ? toPosix(relative(project, path)) : undefined
}

function dependenciesOf(folder: string): Dependency[] {
  const manifest = manifestIn(folder)
  return Object.entries({ ...manifest.dependencies, ...manifest.devDependencies }).map(([name, spec]) => {
    const path = ON_THIS_MACHINE.exec(String(spec))?.[1]
    return { name, path: path && resolve(folder, path) }
  })
}

function manifestIn(folder: string): Record<string, object | undefined> {
  const path = join(folder, 'package.json')
  try {
    return { ...JSON.parse(clean(readTextIfPresent(path) ?? '{}')) }
  } catch (error) {
    throw new RecallError(`Cannot read ${path}: ${messageOf(error)}`)
  }
}

async function isIgnored(path: string, cwd: string): Promise<boolean> {
  try {
    return (await run('git', ['check-ignore', '--quiet', '--', path], { cwd, reject: false })).exitCode === 0
  } catch (error) {
    if (isUnmeasured(error)) return false
    throw error
  }
}
