import { readdirSync } from 'node:fs'
import glob from 'fast-glob'
import { isRecallError } from '../../model/errors.js'
import { readText, readTextIfPresent } from '../../system/files/text.js'
import { resolveSettings } from '../../vitest/options.js'
import type { Settings } from '../../vitest/settings.js'
import { OWN_CONFIG, ownConfigIn, withProject } from '../project.js'
import { quote } from './suites.js'

/** How Vitest is set up in the folder where `init` runs. */
export interface SetUp {
  settings: Settings
  /** The project's config for Vitest or Vite. */
  usualConfig: string | undefined
  /** The config that has the plugin. */
  recallConfig: string | undefined
}

const VITEST_TESTS = '**/*.{test,spec}.?(c|m)[jt]s?(x)'

export async function findSetUp(): Promise<SetUp> {
  const [usualConfig] = ['vitest', 'vite'].flatMap((tool) =>
    readdirSync('.').filter((name) => new RegExp(`^${tool}\\.config\\.[cm]?[jt]s$`).test(name)),
  )
  const config = ownConfigIn('.') ?? usualConfig
  // The plugin may come from a file that the config imports, so only Vitest can say that it is not there.
  const settings = config === undefined ? undefined : await settingsOfPlugin()
  const hasPlugin = settings !== undefined || (config !== undefined && readText(config).includes('vitest-recall/plugin'))
  return { settings: settings ?? resolveSettings({}, process.cwd()), usualConfig, recallConfig: hasPlugin ? config : undefined }
}

/** The config to write. Where the project has tests, it is one that `vitest` does not read, so that they stay as they are. */
export async function newConfig(
  { usualConfig }: SetUp,
  extension: string,
  corpora: readonly string[],
): Promise<[string, string]> {
  const isApart = usualConfig !== undefined || runsVitest() || (await testsIn('.', corpora)).length > 0
  const options = [
    isApart && 'include: []',
    corpora.length > 0 && `exclude: [...configDefaults.exclude, ${corpora.map((folder) => quote(allIn(folder))).join(', ')}]`,
  ].filter(Boolean)
  const comment = `// The vitest-recall command reads this config, and your other tests do not.
// If your tool needs an alias or a plugin of Vite's to load, give it here too.
`
  const text = `import { ${corpora.length > 0 ? 'configDefaults, ' : ''}defineConfig } from 'vitest/config'
import { recall } from 'vitest-recall/plugin'

${isApart ? comment : ''}export default defineConfig({
  plugins: [recall()],${options.length > 0 ? `\n  test: { ${options.join(', ')} },` : ''}
})
`
  return [`${isApart ? OWN_CONFIG : 'vitest.config'}.${extension}`, text]
}

/** For a corpus whose test files `vitest` would run, under a config that is not ours to change. */
export async function corpusTestWarnings(config: string | undefined, corpora: readonly string[]): Promise<string[]> {
  const warnings: string[] = []
  for (const folder of corpora) {
    const isExcluded = config !== undefined && readText(config).includes(allIn(folder))
    if (isExcluded || (await testsIn(folder, [])).length === 0) continue
    warnings.push(
      `${folder} has test files, which \`vitest\` runs. If they are not yours, add ${quote(allIn(folder))} to \`test.exclude\` in ${config ?? 'a vitest.config.ts'}.`,
    )
  }
  return warnings
}

function settingsOfPlugin(): Promise<Settings | undefined> {
  return withProject({}, { reporters: [{}] }, async ({ settings }) => settings).catch((error) => {
    if (!isRecallError(error)) throw error
    return undefined
  })
}

function runsVitest(): boolean {
  return /:\s*"(?:[^"]*[\s;&])?vitest(?:\s[^"]*)?"/.test(readTextIfPresent('package.json') ?? '')
}

function testsIn(cwd: string, except: readonly string[]): Promise<string[]> {
  const ignore = ['**/node_modules/**', ...except.map(allIn)]
  return glob(VITEST_TESTS, { cwd, ignore, followSymbolicLinks: false, suppressErrors: true })
}

function allIn(folder: string): string {
  return `${glob.posix.escapePath(folder)}/**`
}
