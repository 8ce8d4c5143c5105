import { existsSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { flooredSuites } from '../../gate/floors/store.js'
import { RecallError } from '../../model/errors.js'
import type { Reference } from '../../references/contract.js'
import { quietContext } from '../../system/context.js'
import { readText, readTextIfPresent } from '../../system/files/text.js'
import { writeFiles } from '../../system/files/write.js'
import { commandsIn } from '../../system/packages/workspace.js'
import { toPosix } from '../../system/paths.js'
import type { Settings } from '../../vitest/settings.js'
import { referencesFor, withParser } from '../chosen-references.js'
import { EXIT, type ExitCode, say } from '../output.js'
import { cloneProblems, ownTarball } from './clone.js'
import { corpusTestWarnings, findSetUp, newConfig } from './config.js'
import { existingSuites, type Plan, planSuites } from './detect.js'
import { nextSteps } from './next-steps.js'
import { callsSuite, extractionSuite } from './suites.js'
import { toolchainsOf } from './toolchains.js'
import { updatesSuite } from './updates-suite.js'
import { workflowPath, workflowText } from './workflow.js'

interface InitOptions {
  workflow?: boolean
  calls?: boolean
  updates?: boolean
  corpus?: string
}

export async function init(languages: string[], options: InitOptions): Promise<ExitCode> {
  const setUp = await findSetUp()
  const { settings } = setUp
  const existing = await existingSuites(settings)
  // Else `init --workflow` would add stand-in suites with no floors, on which that very workflow fails.
  const isSetUp =
    languages.length === 0 && existing.length > 0 && !options.calls && !options.updates && options.corpus === undefined
  const references = isSetUp ? [] : await referencesToPlan(languages, options)
  const plans = isSetUp ? [] : await planSuites(references, languages.length === 0, settings.root, options.corpus)

  const extension = /"type"\s*:\s*"module"/.test(readTextIfPresent('package.json') ?? '') ? 'ts' : 'mts'
  const suites = suiteFiles(plans, existing, extension, options)
  const wanted = new Map(suites)
  const corpora = options.corpus === undefined ? [] : foldersToExclude(plans)
  if (!setUp.recallConfig) wanted.set(...(await newConfig(setUp, extension, corpora)))
  const workflow = toPosix(relative(process.cwd(), workflowPath(settings.root)))
  const problems: string[] = []
  if (options.workflow ?? (!existsSync(workflow) && (await confirm(`Write ${workflow}, to hold the floors in CI?`)))) {
    const toolchains = await toolchainsOf([...existing.map(readText), ...suites.values()], settings)
    wanted.set(workflow, workflowText(settings, toolchains.steps))
    problems.push(...(await cloneProblems(settings.root)), ...toolchains.problems)
  }
  const written = writeFiles([...wanted].filter(([path]) => !existsSync(path)))

  for (const path of [...(isSetUp ? existing : []), ...wanted.keys()])
    say(written.includes(path) ? `Wrote ${path}` : `Kept ${path}, which was there already`)
  const usualConfig = setUp.usualConfig ?? written.find((path) => path.startsWith('vitest.config.'))
  for (const warning of await corpusTestWarnings(usualConfig, corpora)) say(`\n${warning}`, 'warning')
  if (!options.updates) await warnOfMissingParsers(plans, settings)
  const progress = {
    hasNewSuite: written.some((path) => suites.has(path)),
    // Each file holds at least one suite, and each suite has a floors file of its own.
    hasFloors: flooredSuites(settings).length >= Math.max(existing.length, 1),
    hasWorkflow: existsSync(workflow),
    tarball: ownTarball(settings.root),
  }
  say(`\nNext:\n${nextSteps(commandsIn(settings.root).exec, progress)}`)
  if (problems.length === 0) return EXIT.ok
  say(`\nThe workflow would fail on GitHub:\n${problems.map((text) => `  - ${text}`).join('\n')}`, 'bad')
  return EXIT.failed
}

// Not one that holds the suites, nor one outside the project, where Vitest does not look.
function foldersToExclude(plans: readonly Plan[]): string[] {
  const folders = plans.flatMap(({ corpus }) => ('folder' in corpus ? corpus.folder : []))
  return [...new Set(folders)].filter((folder) => !['.', 'suites'].includes(folder) && !isAbsolute(folder))
}

async function referencesToPlan(languages: string[], { calls }: InitOptions): Promise<Reference[]> {
  const references = await referencesFor(languages)
  if (!calls) return references
  const able = (await referencesFor([])).filter(({ graph }) => graph)
  const unable = references.find(({ graph }) => !graph)
  if (languages.length === 0) return able
  if (!unable) return references
  const names = able.map(({ language }) => language).join(', ')
  throw new RecallError(
    `The ${unable.language} reference cannot bind calls. These can: ${names}. For another, write a codeGraph suite on its SCIP index, with \`reference: scip('index.scip')\`.`,
  )
}

function suiteFiles(
  plans: readonly Plan[],
  existing: readonly string[],
  extension: string,
  { calls, updates }: InitOptions,
): Map<string, string> {
  const pathOf = (name: string) =>
    existing.find((path) => `/${path}`.includes(`/${name}.recall.`)) ?? `suites/${name}.recall.${extension}`
  if (updates) return new Map(plans.map((plan) => [pathOf(`${plan.reference.language}-updates`), updatesSuite(plan)]))
  if (!calls) return new Map(plans.map((plan) => [pathOf(plan.reference.language), extractionSuite(plan)]))
  return new Map(plans.map((plan) => [pathOf(`${plan.reference.language}-calls`), callsSuite(plan)]))
}

async function warnOfMissingParsers(plans: readonly Plan[], settings: Settings): Promise<void> {
  for (const { reference } of plans) {
    const result = await withParser(reference, quietContext(settings), async () => undefined)
    if (result) say(`\n${reference.language} is unmeasured here: ${result.missing}`, 'warning')
  }
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false
  const prompt = createInterface({ input: process.stdin, output: process.stdout })
  const answer = await prompt.question(`${question} [y/N] `).catch(() => '')
  prompt.close()
  return /^y/i.test(answer.trim())
}
