import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { inject } from 'vitest'
import { writeTree } from './context.js'

export const config = (options = {}, test = {}) => `
import { defineConfig } from 'vitest/config'
import { recall } from 'vitest-recall/plugin'
export default defineConfig({ plugins: [recall(${JSON.stringify(options)})], test: ${JSON.stringify(test)} })
`

// Whatever runs these tests must not steer the runs inside them.
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(VITEST|RECALL_|GITHUB_|GITLAB_|CI$|CI_|CIRCLECI|BUILDKITE|JENKINS_|TEAMCITY_|SYSTEM_TEAM|FORCE_COLOR|NODE_PATH|NODE_ENV|TEST$|CLAUDE|AI_AGENT|npm_(?!config_cafile))/.test(
        name,
      ),
  ),
)

/** A user's project, with the packed tarball and Vitest installed above it. It is removed with that install. */
export function project(files = {}) {
  const { folder } = inject('installed')
  const root = mkdtempSync(join(folder, 'project '))
  writeTree(root, { 'package.json': '{ "type": "module" }', 'vitest.config.js': config(), ...files })
  const startProgram = (program, args, env = {}, options = {}) =>
    execa(program, args, {
      cwd: root,
      env: { ...inherited, NO_COLOR: '1', ...env },
      extendEnv: false,
      all: true,
      reject: false,
      timeout: 150_000,
      ...options,
    })
  const start = (args, env, options) => startProgram(process.execPath, args, env, options)
  const bin = (path) => join(folder, 'node_modules', path)
  return {
    root,
    bin,
    start,
    startProgram,
    /** `vitest run` with these arguments. The result's `all` is stdout and stderr together. */
    vitest: (args = [], env = {}) => start([bin('vitest/vitest.mjs'), 'run', ...args], env),
    cli: (args, env = {}) => start([bin('vitest-recall/dist/cli/bin.js'), ...args], env),
    git: (...args) => execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: root }),
    write: (more) => writeTree(root, more),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    has: (path) => existsSync(join(root, path)),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    json: (path) => JSON.parse(readFileSync(join(root, path), 'utf8')),
  }
}
