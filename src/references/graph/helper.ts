import { RecallError } from '../../model/errors.js'
import { linesOf } from '../../system/files/lines.js'
import { LIMITS } from '../../system/limits.js'
import { timeLimit } from '../../system/process/debugger.js'
import { describeExit, start } from '../../system/process/run.js'
import type { BindJob } from './contract.js'

export interface GraphHelper {
  command: string
  args: readonly string[]
  env?: Record<string, string>
}

/**
 * Runs a program once on a whole source. On stdin it gets absolute paths in UTF-8, each ended by a NUL: the selected files, an
 * empty path, then the job's `others`. The source's folder is in its environment, as RECALL_SOURCE_ROOT. It prints one line
 * of JSON for each selected file, and exits with 0. Lines that do not start with `{` are passed over.
 */
export async function runGraphHelper(helper: GraphHelper, { root, files, others, context }: BindJob): Promise<unknown[]> {
  const env = { ...helper.env, RECALL_SOURCE_ROOT: root }
  const child = await start(helper.command, helper.args, { cwd: context.root, env, signal: context.signal })
  let stalled = false
  const timer = setTimeout(() => {
    stalled = true
    child.kill()
  }, timeLimit(LIMITS.processMs))
  child.stdin.end([...files, '', ...others].map((path) => `${path}\0`).join(''))
  try {
    const lines: string[] = []
    for await (const line of linesOf(child.stdout)) {
      if (!line.startsWith('{')) continue
      lines.push(line)
      timer.refresh()
      context.progress(`the compiler has bound ${lines.length} of ${files.length} files`)
    }
    const exit = await child.exit
    context.signal.throwIfAborted()
    if (exit.exitCode === 0) return lines.map((line) => JSON.parse(line))
    const ending = stalled ? `gave no answer in ${LIMITS.processMs / 1000} s` : exit.ending
    throw new RecallError(
      `${describeExit("The reference's compiler", { ...exit, ending })}\nIf the source is too large for it, narrow its \`include\`.`,
    )
  } finally {
    clearTimeout(timer)
    child.kill()
  }
}
