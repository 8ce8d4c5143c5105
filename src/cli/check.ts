import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { type Audit, audit, isRenamed, type Loosening } from '../floors/audit.js'
import { flooredSuites, parseStored, readStored } from '../floors/store.js'
import { messageOf, RecallError } from '../model/errors.js'
import { groupBy } from '../model/order.js'
import { plural } from '../report/messages/figures.js'
import { boundText } from '../report/messages/floor-edits.js'
import { changeText, placeOf } from '../report/messages/phrases.js'
import { type Block, list } from '../report/render/blocks.js'
import { toPosix } from '../system/paths.js'
import { run } from '../system/process.js'
import type { Settings } from '../vitest/settings.js'
import { EXIT, type ExitCode, print } from './output.js'
import { type ProjectOptions, withProject } from './project.js'

const LINES_SHOWN = 100

export async function check({ base, ...options }: ProjectOptions & { base: string }): Promise<ExitCode> {
  const all = await withProject(options, { reporters: [{}] }, async ({ projects }) =>
    projects.flatMap((project) => project.getProvidedContext().recall ?? []),
  )
  const audits: [string, Audit][] = []
  for (const [settings] of groupBy(all, ({ floors }) => floors).values())
    if (settings) audits.push(...(await auditFolder(settings, base)))
  const loosened = audits.flatMap(([suite, each]) =>
    each.loosened.map((loosening) => ({ text: looseningText(suite, loosening), reason: loosening.reason })),
  )
  const faults = loosened.filter(({ reason }) => !reason)
  const accepted = loosened.filter(({ reason }) => reason)
  const compared = audits.reduce((sum, [, each]) => sum + each.compared, 0)
  const added = audits.flatMap(([suite, each]) =>
    [...groupBy(each.added, ({ population, what }) => `${[suite, population].filter(Boolean).join(' > ')}, ${what}`)].map(
      ([title, lines]) => {
        const items = lines.map((line) => ({
          place: placeOf(line, true),
          name: line.name,
          remark: line.count > 1 ? `${line.count} times` : '',
        }))
        return list(`${plural(lines.length, 'ledger line')} added: ${title}`, items, LINES_SHOWN, { tone: 'warning' })
      },
    ),
  )
  const verdict: Block =
    faults.length > 0
      ? {
          type: 'message',
          tone: 'bad',
          text: [
            ...faults.map(({ text }) => text),
            `Restore these from ${base}. Only \`npx vitest-recall accept --reason "…"\` may loosen a floor.`,
          ].join('\n'),
        }
      : compared === 0
        ? { type: 'message', tone: 'warning', text: `${base} has no floors, so there is nothing to compare yet.` }
        : {
            type: 'message',
            tone: 'good',
            text: `No floor was loosened without a reason; ${plural(compared, 'floor')} of ${base} compared.`,
          }
  print([
    ...audits.flatMap(([suite, { changes }]) =>
      changes.map((change): Block => ({ type: 'message', text: `${suite}: ${changeText(change)}.`, tone: 'warning' })),
    ),
    ...added,
    ...accepted.map(({ text, reason }): Block => ({ type: 'message', text: `${text} Accepted: ${reason}`, tone: 'warning' })),
    verdict,
  ])
  return faults.length > 0 ? EXIT.failed : EXIT.ok
}

async function auditFolder(settings: Settings, base: string): Promise<[string, Audit][]> {
  const git = async (...args: string[]) => (await run('git', ['--literal-pathspecs', ...args], { cwd: settings.root })).stdout
  const commit = await git('rev-parse', '--verify', '--end-of-options', `${base}^{commit}`).catch((error) => {
    throw new RecallError(
      `${base} is not a commit here (${messageOf(error)}). Fetch it first; a CI checkout needs \`fetch-depth: 0\`.`,
    )
  })
  const listed = async (...args: string[]) => (await git('ls-tree', '-z', '--name-only', ...args)).split('\0').filter(Boolean)
  const folder = toPosix(relative(settings.root, settings.floors)) || '.'
  const paths = await listed(commit.trim(), '--', `${folder}/`)
  const show = (path: string) => (paths.includes(path) ? git('cat-file', 'blob', `${commit.trim()}:./${path}`) : undefined)
  const files = paths.filter((path) => path.endsWith('.json'))
  // With the folder renamed in the config, every floor would look new.
  const elsewhere =
    files.length > 0
      ? undefined
      : (await listed('-r', commit.trim())).find((path) => path.endsWith('.ledger') && !existsSync(join(settings.root, path)))
  if (elsewhere)
    throw new RecallError(
      `${base} has no floors in ${folder}, but it has ${elsewhere}, which is gone. Move floors in a change of their own, and review it without this check.`,
    )
  const audits: [string, Audit][] = []
  const suiteOf = (path: string) => path.slice(path.lastIndexOf('/') + 1, -'.json'.length).normalize('NFC')
  const newNames = new Set(flooredSuites(settings).filter((suite) => !files.map(suiteOf).includes(suite)))
  for (const path of files) {
    const suite = suiteOf(path)
    const before = parseStored(`${base}:${path}`, await show(path), await show(path.replace(/\.json$/, '.ledger')))
    const now = readStored(settings, suite)
    const renamed =
      now.text === undefined ? [...newNames].find((each) => isRenamed(before, readStored(settings, each))) : undefined
    if (renamed) newNames.delete(renamed)
    audits.push([renamed ?? suite, audit(before, renamed ? readStored(settings, renamed) : now)])
  }
  return audits
}

function looseningText(suite: string, { code, set, population, metric, before, after }: Loosening): string {
  const name = `${[suite, population, metric].filter(Boolean).join(' > ')}${set ? ` (${set.reference} ${set.versions})` : ''}`
  const texts: Record<Loosening['code'], string> = {
    lowered: `lowered from ${boundText(before)} to ${boundText(after)}`,
    removed: 'removed',
    narrowed: 'narrowed to fewer versions',
    profiles: 'narrowed to fewer profiles',
    'record removed': 'its ledger, corpus, rules or counts were removed',
  }
  return `${name}: ${texts[code]}.`
}
