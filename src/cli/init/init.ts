import { existsSync, readdirSync } from 'node:fs'
import { relative } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { flooredSuites } from '../../floors/store.js'
import { isRecallError, RecallError } from '../../model/errors.js'
import type { Reference } from '../../references/contract.js'
import { quietContext } from '../../system/context.js'
import { toPosix } from '../../system/paths.js'
import { readText, readTextIfPresent } from '../../system/text.js'
import { commandsIn } from '../../system/workspace.js'
import { writeFiles } from '../../system/write.js'
import { resolveSettings } from '../../vitest/options.js'
import type { Settings } from '../../vitest/settings.js'
import { referencesFor, withParser } from '../chosen-references.js'
import { EXIT, type ExitCode, say } from '../output.js'
import { withProject } from '../project.js'
import { existingSuites, type Plan, planSuites } from './detect.js'
import { nextSteps } from './next-steps.js'
import { CONFIG, callsSuite, extractionSuite, PLUGIN_IMPORT } from './suites.js'
import { toolchainSteps } from './toolchains.js'
import { workflowPath, workflowText } from './workflow.js'

interface InitOptions {
  workflow?: boolean
  calls?: boolean
  corpus?: string
}

export async function init(languages: string[], options: InitOptions): Promise<ExitCode> {
  const [config] = ['vitest', 'vite'].flatMap((tool) =>
    readdirSync('.').filter((name) => new RegExp(`^${tool}\\.config\\.[cm]?[jt]s$`).test(name)),
  )
  const hasPlugin = config !== undefined && readText(config).includes('vitest-recall/plugin')
  const settings = await settingsOf(hasPlugin)
  const existing = await existingSuites(settings)
  // Else `init --workflow` would add stand-in suites with no floors, on which that very workflow fails.
  const isSetUp = languages.length === 0 && existing.length > 0 && !options.calls && options.corpus === undefined
  const references = isSetUp ? [] : await referencesToPlan(languages, options)
  const plans = isSetUp ? [] : await planSuites(references, languages.length === 0, settings.root, options.corpus)

  const extension = /"type"\s*:\s*"module"/.test(readTextIfPresent('package.json') ?? '') ? 'ts' : 'mts'
  const suites = suiteFiles(plans, existing, extension, options)
  const wanted = new Map(suites)
  if (!config) wanted.set(`vitest.config.${extension}`, CONFIG)
  const workflow = toPosix(relative(process.cwd(), workflowPath(settings.root)))
  if (options.workflow ?? (!existsSync(workflow) && (await confirm(`Write ${workflow}, to hold the floors in CI?`)))) {
    const steps = await toolchainSteps([...existing.map(readText), ...suites.values()], settings)
    wanted.set(workflow, workflowText(settings.root, steps))
  }
  const written = writeFiles([...wanted].filter(([path]) => !existsSync(path)))

  for (const path of [...(isSetUp ? existing : []), ...wanted.keys()])
    say(written.includes(path) ? `Wrote ${path}` : `Kept ${path}, which was there already`)
  if (config && !hasPlugin) {
    const how = `${PLUGIN_IMPORT}\n\n  plugins: [recall()],\n\nWith \`test.projects\`, it goes in one project's plugins.`
    say(`\nAdd the plugin to ${config}:\n\n  ${how}`, 'warning')
  }
  await warnOfMissingParsers(plans, settings)
  const progress = {
    hasNewSuite: written.some((path) => suites.has(path)),
    // Each file holds at least one suite, and each suite has a floors file of its own.
    hasFloors: flooredSuites(settings).length >= Math.max(existing.length, 1),
    hasWorkflow: existsSync(workflow),
  }
  say(`\nNext:\n${nextSteps(commandsIn(settings.root).exec, progress)}`)
  return EXIT.ok
}

async function settingsOf(hasPlugin: boolean): Promise<Settings> {
  const defaults = () => resolveSettings({}, process.cwd())
  if (!hasPlugin) return defaults()
  return withProject({}, { reporters: [{}] }, async ({ settings }) => settings).catch((error) => {
    if (!isRecallError(error)) throw error
    return defaults()
  })
}

async function referencesToPlan(languages: string[], { calls }: InitOptions): Promise<Reference[]> {
  const references = await referencesFor(languages)
  if (!calls) return references
  const able = (await referencesFor([])).filter(({ graph }) => graph)
  const unable = references.find(({ graph }) => !graph)
  if (languages.length === 0) return able
  if (!unable) return references
  const names = able.map(({ language }) => language).join(', ')
  throw new RecallError(`The ${unable.language} reference cannot bind calls. These can: ${names}.`)
}

function suiteFiles(
  plans: readonly Plan[],
  existing: readonly string[],
  extension: string,
  { calls }: InitOptions,
): Map<string, string> {
  const pathOf = (name: string) =>
    existing.find((path) => `/${path}`.includes(`/${name}.recall.`)) ?? `suites/${name}.recall.${extension}`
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
