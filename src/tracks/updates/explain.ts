import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, RecallError } from '../../model/errors.js'
import type { ExplainedStep, StepsRequest } from '../../model/explanation.js'
import { slug } from '../../model/suite-id.js'
import type { Job } from './copy.js'
import { diffOf } from './git.js'
import { type Step, titleOf } from './plan/step.js'
import { type Onlooker, replay } from './replay.js'
import { describeDifference, unstableFindings } from './score.js'
import { changesBetween } from './tree.js'

/** The steps that did not converge. With a `file`, only those that edit it or leave a wrong fact in it. */
export async function explainSteps(job: Job, steps: readonly Step[], { file, keep }: StepsRequest): Promise<ExplainedStep[]> {
  const source = job.source.name
  const segments = file?.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '')
  const isWanted = (path: string) =>
    !segments || `/${source}/${path}/`.normalize('NFC').includes(`/${segments.normalize('NFC')}/`)
  const wantedOf = <Fact extends { file: string }>(step: Step, facts: Fact[]) =>
    [...changesBetween(step.from, step.to).keys()].some(isWanted) ? facts : facts.filter((each) => isWanted(each.file))

  const kept = new Map<Step, string>()
  const onlooker: Onlooker = ({ step, differences }, folders) => {
    if (keep && wantedOf(step, differences.map(describeDifference)).length > 0)
      kept.set(step, keepFolders(join(keep, slug(`${job.name} ${source} ${step.edit}`)), folders))
  }
  const result = await replay(job, steps, keep ? onlooker : undefined)

  const explained: ExplainedStep[] = []
  if (result.error) explained.push({ source, title: 'the clean build', facts: [], error: result.error })
  for (const { step, differences, error } of result.outcomes) {
    const facts = wantedOf(step, differences.map(describeDifference))
    if (facts.length === 0 && !error) continue
    const [diff, keptIn] = [await diffOf(step.from, step.to, job.context.signal), kept.get(step)]
    if (keptIn) writeFileSync(join(keptIn, 'edit.diff'), diff)
    explained.push({
      source,
      title: `after ${titleOf(step)}${step.keepsMtime ? ', with its mtime kept' : ''}`,
      diff,
      facts,
      error,
      keptIn,
    })
  }
  const unstable = unstableFindings(source, result).filter((each) => isWanted(each.file))
  return unstable.length > 0 ? [...explained, { source, title: 'between two clean builds', facts: unstable }] : explained
}

/** In a new folder, so that nothing is overwritten. */
function keepFolders(prefix: string, folders: Record<string, string>): string {
  let number = 1
  while (existsSync(`${prefix}-${number}`)) number += 1
  const into = `${prefix}-${number}`
  try {
    mkdirSync(into, { recursive: true })
    for (const [name, folder] of Object.entries(folders))
      cpSync(folder, join(into, name), { recursive: true, preserveTimestamps: true, verbatimSymlinks: true })
  } catch (error) {
    throw new RecallError(`Cannot keep the folders in ${into}: ${messageOf(error)}. Give --keep a folder that can be written.`)
  }
  return into
}
