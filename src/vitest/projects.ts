import { createRequire } from 'node:module'
import type { TestProject, Vitest } from 'vitest/node'

// While plugins are being configured, a project cannot yet be asked what it provides.
const recallFiles = new WeakMap<TestProject, string[]>()

/** Whether a plugin of the root config is in any of these `test.projects`. A project's own config file never has it. */
export function reachesAProject(projects: readonly unknown[], vitestVersion = installedVersion()): boolean {
  const inheritsByDefault = !vitestVersion.startsWith('4.')
  return projects.some((project) => {
    if (typeof project !== 'object' || project === null) return false
    return ('extends' in project ? project.extends : undefined) ?? inheritsByDefault
  })
}

/** Under the `vitest-recall` command, leaves each project only its recall files, so that no other test runs or is updated. */
export function narrowForCommand({ config, projects }: Vitest, withPlugin: TestProject, include: string[]): void {
  if (!config.provide?.recallOnly) return
  recallFiles.set(withPlugin, include)
  for (const project of projects) {
    Object.assign(project.config, { include: recallFiles.get(project) ?? [], includeSource: [] })
    project.config.typecheck.enabled = false
  }
  // On a terminal, the default reporter lists every test of a lone file. Our tables say the same in fewer lines.
  for (const reporter of config.reporters) {
    if (!Array.isArray(reporter) || reporter[0] !== 'default') continue
    reporter[1] = { isTTY: false, ...reporter[1] }
    config.hideSkippedTests = true
  }
}

function installedVersion(): string {
  return (createRequire(import.meta.url)('vitest/package.json') as { version: string }).version
}
