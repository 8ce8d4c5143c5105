import { basename, resolve } from 'node:path'
import { dir } from '../corpus/dir.js'
import { type Encoding, scip } from '../references/scip/scip.js'
import { suiteSection } from '../report/sections/suite.js'
import { answers } from '../tools/answers/population.js'
import { resolutionTrack } from '../tracks/resolution/track.js'
import { EXIT, type ExitCode, print } from './output.js'

interface Options {
  compat?: 'pi-codeindex'
  threshold?: number
  encoding?: Encoding
  include?: string[]
  misses: number
}

const FILES_LISTED = 20

/** Evaluates saved answers once. It has no floors, and writes nothing. */
export async function evaluate(repo: string, index: string, saved: string, options: Options): Promise<ExitCode> {
  const { compat, threshold, encoding, include, misses } = options
  const [suite, population] = [basename(resolve(repo)) || repo, basename(saved)]
  const track = resolutionTrack({
    reference: scip(index, { encoding }),
    corpus: dir(repo, { name: suite, include }),
    compat,
    threshold,
    populations: { [population]: answers(saved) },
  })
  const root = process.cwd()
  const session = await track.open({
    root,
    cacheDir: resolve(root, 'node_modules/.cache/vitest-recall'),
    profile: 'fast',
    signal: new AbortController().signal,
    progress() {},
    watch() {},
  })
  const measurement = { suite, population, track: track.name, ...(await session.measure(population)) }
  print(suiteSection([measurement], [], 'fast', { misses, listed: Math.max(misses, FILES_LISTED), detailed: true }))
  return EXIT.ok
}
