import { mkdirSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { basename, join } from 'node:path'
import { scratchEnvironment } from '../corpus/scratch.js'
import { isUnmeasured, messageOf } from '../model/errors.js'
import type { Score } from '../model/measurement.js'
import { defects, ERRORS, type Value } from '../model/metric.js'
import { STARTUP } from '../model/release.js'
import type { RunContext } from '../system/context.js'
import { temporaryFolder } from '../system/process/cleanup.js'
import { run } from '../system/process/run.js'
import type { Arm } from '../tools/population.js'
import type { InstalledArm } from './arm.js'
import { ARMS, type ArmName, type Both, both } from './both.js'
import type { ReleaseSetup } from './options.js'
import { elapsed, type Timer, withTiming } from './timing.js'

const DEFAULT_TOLERANCE = { percent: 5, bytes: 1024 }
const STARTUP_LIMIT_MS = 60_000

/** What the two archives are, how large, and how soon their program starts. */
export async function scorePackage(installed: Both<InstalledArm>, setup: ReleaseSetup, timer: Timer): Promise<Both<Score>> {
  const size = (arm: ArmName, key: 'packedBytes' | 'unpackedBytes'): Value => ({
    value: installed[arm].archive[key],
    unit: 'bytes',
    better: 'lower',
    ...(arm === 'next' && { limit: sizeLimit(installed.previous.archive[key], setup.sizeTolerance) }),
  })
  const scores = both((arm): Score => {
    const { archive, dependencies } = installed[arm]
    return {
      reference: { name: 'none', version: '0' },
      corpus: { version: 'none', sources: [] },
      rules: {},
      answers: {},
      metrics: {
        [STARTUP]: { absent: 'the `startup` option is not set' },
        'size.packed': size(arm, 'packedBytes'),
        'size.unpacked': size(arm, 'unpackedBytes'),
        [ERRORS]: setup.startup ? defects(0) : { absent: 'nothing was started' },
      },
      findings: [],
      provenance: {
        package: `${archive.name}@${archive.version}`,
        archive: archive.origin,
        sha256: archive.sha256,
        integrity: archive.integrity,
        dependencies,
        'order seed': timer.seed,
        machine: `${availableParallelism()} × ${cpus()[0]?.model.trim() ?? 'unknown CPU'}`,
      },
    }
  })
  const { startup } = setup
  if (!startup) return scores
  const scratch = temporaryFolder()
  try {
    // Names of one length, since even the size of the environment can move a timing.
    const homes = both((arm) => join(scratch.path, String(ARMS.indexOf(arm))))
    for (const arm of ARMS) mkdirSync(homes[arm])
    const time = (arm: ArmName) => timeStart(installed[arm].arm, startup, homes[arm], timer.context)
    return await withTiming(scores, STARTUP, time, timer)
  } finally {
    scratch.remove()
  }
}

export function sizeLimit(previous: number, tolerance: number | undefined): number {
  const growth = Math.floor((previous * (tolerance ?? DEFAULT_TOLERANCE.percent)) / 100)
  return previous + Math.max(growth, tolerance === undefined ? DEFAULT_TOLERANCE.bytes : 0)
}

function timeStart({ bin = '', binFolder }: Arm, args: string[], home: string, { root, signal }: RunContext): Promise<number> {
  // NODE_PATH could supply a dependency that the archive forgot.
  const env = { ...scratchEnvironment(home, root, binFolder), NODE_PATH: undefined }
  return elapsed(() => run(bin, args, { cwd: home, env, signal, timeout: STARTUP_LIMIT_MS })).catch((error) => {
    // The file is there, so what is missing is the interpreter that it names.
    if (isUnmeasured(error)) throw new Error(`${basename(bin)} could not start. Check its #! line.`)
    throw new Error(messageOf(error).replaceAll(bin, () => basename(bin)))
  })
}
