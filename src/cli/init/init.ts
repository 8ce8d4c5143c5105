import { existsSync, readdirSync } from 'node:fs'
import { createInterface } from 'node:readline/promises'
import { RecallError } from '../../model/errors.js'
import { quietContext } from '../../system/context.js'
import { readText, readTextIfPresent } from '../../system/text.js'
import { writeFiles } from '../../system/write.js'
import { resolveSettings } from '../../vitest/options.js'
import { referencesFor } from '../languages.js'
import { EXIT, type ExitCode, say } from '../output.js'
import { detect, existingSuites } from './detect.js'
import { CONFIG, PLUGIN_IMPORT, suiteText, workflowText } from './templates.js'

const WORKFLOW = '.github/workflows/recall.yml'

export async function init(languages: string[], { workflow }: { workflow?: boolean }): Promise<ExitCode> {
  const settings = resolveSettings({}, process.cwd())
  const existing = (await existingSuites(settings)).sort()
  // Else `init --workflow` would add stand-in suites with no floors, on which that very workflow fails.
  const isSetUp = languages.length === 0 && existing.length > 0
  const detected = isSetUp ? [] : await detect(await referencesFor(languages), languages.length === 0, quietContext(settings))
  if (detected.length === 0 && !isSetUp)
    throw new RecallError(
      'No source file here defines anything. Name the languages that your tool reads, as in: npx vitest-recall init python',
    )
  const { LANGUAGES } = await import('../../corpus/generated/languages.js')
  const homeless = detected.find(
    ({ reference, folder }) => folder === undefined && !LANGUAGES.some((each) => each === reference.language),
  )
  if (homeless)
    throw new RecallError(
      `There is no ${homeless.reference.language} file here to measure on. Put some in a folder such as fixtures/, and run this again.`,
    )

  const extension = /"type"\s*:\s*"module"/.test(readTextIfPresent('package.json') ?? '') ? 'ts' : 'mts'
  const [config] = ['vitest', 'vite'].flatMap((tool) =>
    readdirSync('.').filter((name) => new RegExp(`^${tool}\\.config\\.[cm]?[jt]s$`).test(name)),
  )
  const wantsWorkflow = workflow ?? (!existsSync(WORKFLOW) && (await confirm(`Write ${WORKFLOW}, to hold the floors in CI?`)))
  const pathOf = (language: string) =>
    existing.find((path) => `/${path}`.includes(`/${language}.recall.`)) ?? `suites/${language}.recall.${extension}`
  const wanted = new Map(detected.map((each) => [pathOf(each.reference.language), suiteText(each)]))
  if (!config) wanted.set(`vitest.config.${extension}`, CONFIG)
  if (wantsWorkflow) wanted.set(WORKFLOW, workflowText(existsSync('pnpm-lock.yaml')))
  const written = writeFiles([...wanted].filter(([path]) => !existsSync(path)))
  for (const path of [...(isSetUp ? existing : []), ...wanted.keys()])
    say(written.includes(path) ? `Wrote ${path}` : `Kept ${path}, which was there already`)

  if (config && !readText(config).includes('vitest-recall/plugin')) {
    say(
      `\nAdd the plugin to ${config}:\n\n  ${PLUGIN_IMPORT}\n\n  plugins: [recall()],\n\nWith \`test.projects\`, it goes in one project's plugins.`,
      'warning',
    )
  }
  for (const { reference, missing } of detected)
    if (missing) say(`\n${reference.language} is unmeasured here: ${missing}`, 'warning')
  const fresh = detected.filter(({ reference }) => written.includes(pathOf(reference.language)))
  for (const { reference, folder } of fresh.filter((each) => each.folder !== undefined)) {
    say(
      `\nThe corpus of ${reference.language} is the folder ${folder}. If you edit that code, choose another corpus: each edit would fail until you accept it.`,
      'warning',
    )
  }
  const steps = [
    `npx vitest-recall run       prints the tables${fresh.length > 0 ? ', for a stand-in extractor' : ''}`,
    ...(fresh.length > 0 ? ['in the suite, call your own tool and choose the corpus'] : []),
    'npx vitest-recall run -u    records floors and a ledger; commit floors/',
    ...(wantsWorkflow || existsSync(WORKFLOW)
      ? []
      : ['npx vitest-recall init --workflow    writes a GitHub workflow that holds them']),
  ]
  say(`\nNext:\n${steps.map((step) => `  ${step}`).join('\n')}`)
  return EXIT.ok
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false
  const prompt = createInterface({ input: process.stdin, output: process.stdout })
  const answer = await prompt.question(`${question} [y/N] `).catch(() => '')
  prompt.close()
  return /^y/i.test(answer.trim())
}
