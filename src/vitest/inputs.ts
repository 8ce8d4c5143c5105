import { resolve, sep } from 'node:path'
import type { TestModule } from 'vitest/node'
import { isInside } from '../system/paths.js'
import type { Result } from './meta.js'
import type { Settings } from './settings.js'

/** The files and folders that the suites of one test file read, which Vite's import graph does not show. */
export interface Inputs {
  paths: string[]
  /** Every population was measured, and is one whose inputs can be known, so there are no others. */
  isComplete: boolean
}

/** Undefined for a test file that holds no suite. */
export function inputsOf(module: TestModule, settings: Settings): Inputs | undefined {
  const paths = new Set<string>()
  const expected = new Set<string>()
  const measured = new Set<string>()
  let areKnown = true
  for (const test of module.children.allTests()) {
    const { recall, recallResult } = test.meta()
    if (!recall) continue
    areKnown &&= recall.hasKnownInputs
    for (const extension of ['json', 'ledger', 'files']) paths.add(resolve(settings.floors, `${recall.suite}.${extension}`))
    for (const population of recall.populations) expected.add(`${recall.suite} > ${population}`)
    if (!recallResult) continue
    const result = JSON.parse(recallResult) as Result
    for (const path of result.inputs) paths.add(path)
    if ('measurements' in result) measured.add(`${recall.suite} > ${recall.population}`)
  }
  const isComplete = areKnown && [...expected].every((name) => measured.has(name))
  return paths.size > 0 ? { paths: [...paths], isComplete } : undefined
}

/** Whether a changed file is one of these inputs, or lies in one. What a run itself writes is not. */
export function isAmongInputs(changed: string, inputs: Iterable<string>, { cacheDir, reports }: Settings): boolean {
  const path = resolve(changed)
  const isOurs = isInside(cacheDir, path) || isInside(reports, path) || /[/\\]\.[^/\\]*\.tmp$/.test(path)
  // Running a Python script writes its byte code beside it.
  if (isOurs || path.includes(`${sep}__pycache__${sep}`)) return false
  return [...inputs].some((input) => isInside(input, path))
}
