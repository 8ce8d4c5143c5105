interface Progress {
  /** `init` has just written one, with its stand-in tool. */
  hasNewSuite: boolean
  hasFloors: boolean
  hasWorkflow: boolean
  /** What this package is installed from, where that is a file of the project. */
  tarball?: string | undefined
}

/** What is left to do after `init`, as a numbered list. */
export function nextSteps(exec: string, { hasNewSuite, hasFloors, hasWorkflow, tarball }: Progress): string {
  const command = `${exec} vitest-recall`
  const steps: string[] = []
  if (hasNewSuite) {
    steps.push(`See the tables, for a stand-in tool: ${command} run`, 'In each new suite, call your own tool in its place.')
  }
  if (hasNewSuite || !hasFloors) steps.push(`Record floors and a ledger: ${command} run -u`)
  if (!hasWorkflow) steps.push(`Hold them on GitHub Actions: ${command} init --workflow`)
  steps.push(`Commit the suites${tarball ? `, ${tarball}` : ''} and floors/, and keep reports/ in .gitignore.`)
  return steps.map((step, index) => `  ${index + 1}. ${step}`).join('\n')
}
