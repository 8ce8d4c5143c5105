import { flooredSuites, readStored } from '../../gate/floors/store.js'
import { gapsOf, type SuiteInRun } from '../../gate/verdict/gaps.js'
import { failingChecks } from '../../gate/verdict/judge.js'
import { messageOf } from '../../model/errors.js'
import { groupBy } from '../../model/order.js'
import { gapText } from '../../report/messages/gaps.js'
import { wordVerdict } from '../../report/messages/verdict.js'
import { shownPath } from '../../system/paths.js'
import type { Settings } from '../settings.js'
import { fileOf, type SuiteRun } from './collect.js'
import type { Completeness } from './completeness.js'
import { floorsJudgements, type JudgedSuite } from './judge.js'
import type { Remarks } from './remarks.js'

export function duplicateIds(suites: readonly SuiteRun[], { root }: Settings): string[] {
  return [...groupBy(suites, ({ identity }) => identity.suite)]
    .filter(([, same]) => same.length > 1)
    .map(
      ([id, same]) =>
        `Two suites have the id ${id}, so they would share floors: in ${same.map(({ module }) => shownPath(root, fileOf(module))).join(' and ')}. Rename one.`,
    )
}

/** Fails a run for what no test can: floors that nothing was held to, and broken ones that no test reported. */
export function gateRun(suites: readonly JudgedSuite[], completeness: Completeness, settings: Settings, remarks: Remarks): void {
  if (completeness.asked === 'some tests') return
  const gaps = completeness.asked === 'everything' ? gapsOfRun(suites, completeness, settings) : gapsOfFiles(suites, settings)
  if (settings.requireReference) remarks.failures.push(...gaps)
  else remarks.warnings.push(...gaps)
  remarks.failures.push(...suites.flatMap(unreported))
}

function gapsOfRun(suites: readonly JudgedSuite[], { missingFiles }: Completeness, settings: Settings): string[] {
  // Their suites would only be listed again, as deleted.
  if (missingFiles.length > 0)
    return missingFiles.map((file) => `${file} is in no shard's report. Merge the blob reports of all shards.`)
  const gaps = flooredSuites(settings).flatMap((id) => gapsOfSuite(id, suites, settings))
  if (gaps.length > 0 || suites.some(({ results }) => results.size > 0)) return gaps
  return [`No recall suite ran in the profile ${settings.profile}. Check the profile's name, and the plugin's \`include\`.`]
}

/** A shard, or a run of some files, answers for the suites in them. */
function gapsOfFiles(suites: readonly JudgedSuite[], settings: Settings): string[] {
  return suites.flatMap(({ identity }) => gapsOfSuite(identity.suite, suites, settings))
}

function gapsOfSuite(id: string, suites: readonly JudgedSuite[], settings: Settings): string[] {
  const suite = suites.find(({ identity }) => identity.suite === id)
  // It fails the run already.
  if (suite?.problem) return []
  try {
    const { floors, file } = suite?.stored ?? readStored(settings, id)
    return gapsOf(floors, suite && inRun(suite), settings.profile).map((gap) => gapText(gap, id, file, settings.profile))
  } catch (error) {
    return [messageOf(error)]
  }
}

function inRun(suite: JudgedSuite): SuiteInRun {
  const { profiles, populations } = suite.identity
  return { profiles, populations, ran: [...suite.results.keys()], set: floorsJudgements(suite)[0]?.set }
}

/** Literal tests may leave a floor out, and `.skip` may silence one. */
function unreported({ judgements, tests }: JudgedSuite): string[] {
  return judgements.flatMap((judgement) => {
    const { suite, population } = judgement.measurement
    const hasFailed = tests.some((test) => test.meta().recall?.population === population && test.result().state === 'failed')
    if (hasFailed) return []
    return failingChecks(judgement).map(
      (check) => `${suite} > ${population} > ${check} fails, and no test says so:\n${wordVerdict(judgement, check).message}`,
    )
  })
}
