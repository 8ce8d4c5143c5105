import { type Audit, audit, mayReplace } from '../gate/floors/audit.js'
import { baseFloors } from '../gate/floors/base-floors.js'
import { openCommit } from '../gate/floors/commit.js'
import { flooredSuites, readStored } from '../gate/floors/store.js'
import { nearestSuccessors } from '../gate/verdict/successors.js'
import { groupBy } from '../model/order.js'
import type { Stored } from '../model/stored.js'
import type { Block } from '../report/render/blocks.js'
import { auditBlocks, type SuiteAudit } from '../report/sections/audit.js'
import type { Settings } from '../vitest/settings.js'
import { EXIT, type ExitCode, print } from './output.js'
import { type ProjectOptions, withProject } from './project.js'

interface CheckOptions extends ProjectOptions {
  base: string
  allowLowered?: boolean
}

export async function check({ base, allowLowered = false, ...options }: CheckOptions): Promise<ExitCode> {
  const all = await withProject(options, { reporters: [{}] }, async ({ projects }) =>
    projects.flatMap((project) => project.getProvidedContext().recall ?? []),
  )
  const moves: Block[] = []
  const audits: SuiteAudit[] = []
  for (const [settings] of groupBy(all, ({ floors }) => floors).values()) {
    const { suites, movedFrom } = await baseFloors(await openCommit(base, settings.root), settings, all)
    if (movedFrom) moves.push({ type: 'message', text: `${base} has the floors in ${movedFrom}, so those are compared.` })
    audits.push(...auditSuites(suites, settings))
  }
  const faults = audits
    .flatMap(({ loosened }) => loosened)
    .filter(({ reason, isTradeOff }) => !reason || (isTradeOff && !allowLowered))
  print([...moves, ...auditBlocks(audits, faults, base)])
  return faults.length > 0 ? EXIT.failed : EXIT.ok
}

/** A new suite that is like one that is gone is held to its floors, whether its files were renamed or recorded afresh. */
function auditSuites(base: Map<string, Stored>, settings: Settings): SuiteAudit[] {
  const now = new Map([...base.keys(), ...flooredSuites(settings)].map((suite) => [suite, readStored(settings, suite)]))
  const hasFloors = (side: Map<string, Stored>, suite: string) => (side.get(suite)?.floors.sets.length ?? 0) > 0
  const gone = [...base.keys()].filter((suite) => hasFloors(base, suite) && !hasFloors(now, suite))
  const added = [...now.keys()].filter((suite) => hasFloors(now, suite) && !hasFloors(base, suite))
  const successors = nearestSuccessors({ gone, added }, (old, suite) => {
    const [before, after] = [base.get(old), now.get(suite)]
    return before && after && mayReplace(before, after) ? differencesIn(audit(before, after)) : undefined
  })
  return [...base].map(([old, before]) => {
    const suite = successors.get(old) ?? old
    return { suite, ...(suite !== old && { replaces: old }), ...audit(before, now.get(suite) ?? before) }
  })
}

function differencesIn({ loosened, changes, differences, rejected }: Audit): number {
  return loosened.length + changes.length + rejected.length + differences.flatMap(({ lost }) => lost).length
}
