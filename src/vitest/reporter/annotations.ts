import type { Reporter, Vitest } from 'vitest/node'

type RunEnd = NonNullable<Reporter['onTestRunEnd']>

/**
 * GitHub keeps a step's first ten errors, and Vitest's reporter prints one for each failed test before ours can say why the
 * whole run fails. This takes over the end of its run, for the caller to perform after its own.
 */
export async function holdBackAnnotations(vitest: Vitest): Promise<RunEnd | undefined> {
  const { GithubActionsReporter } = await import('vitest/node')
  const { reporters = [] } = vitest as { reporters?: Reporter[] }
  const theirs: Reporter | undefined = reporters.find((each) => each instanceof GithubActionsReporter)
  const runEnd = theirs?.onTestRunEnd?.bind(theirs)
  if (theirs) theirs.onTestRunEnd = () => {}
  return runEnd
}
