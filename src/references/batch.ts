import { availableParallelism } from 'node:os'
import type { CorpusFile } from '../corpus/load.js'
import { RecallError } from '../model/errors.js'
import { excerpt } from '../model/finding.js'
import { groupBy } from '../model/order.js'
import type { RunContext } from '../system/context.js'
import { linesOf } from '../system/files/lines.js'
import { LIMITS } from '../system/limits.js'
import { timeLimit } from '../system/process/debugger.js'
import { describeExit, start } from '../system/process/run.js'
import type { Batch } from './contract.js'

type Input = Pick<CorpusFile, 'absolutePath' | 'bytes'>
type Deliver<File> = (file: File, answer: unknown) => void

const BYTES_PER_PROCESS = 256 * 1024
const FAILED_STARTS = 3
// A line that starts so is for the user, and no answer.
const WARNING = 'vitest-recall: '

/** Spreads files over the cores, in turn, so that answers arrive in about the corpus's order. */
export async function runBatch<File extends Input>(
  batch: Batch,
  files: File[],
  context: RunContext,
  deliver: Deliver<File>,
): Promise<void> {
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0)
  const wanted = Math.ceil(bytes / (batch.bytesPerProcess ?? BYTES_PER_PROCESS))
  const lots = [...groupBy(files, ({ absolutePath }) => batch.together?.(absolutePath) ?? absolutePath).values()]
  const shares = Array.from({ length: Math.max(1, Math.min(wanted, availableParallelism(), lots.length)) }, () => ({
    weight: 0,
    files: [] as File[],
  }))
  for (const lot of lots) {
    const lightest = shares.reduce((a, b) => (b.weight < a.weight ? b : a))
    // A compiler's time goes into what a file includes, whatever its own size.
    lightest.weight += batch.together ? Math.sqrt(lot.length) : lot[0].bytes
    for (const file of lot) lightest.files.push(file)
  }
  await Promise.all(shares.map((share) => runShare(batch, share.files, context, deliver)))
}

async function runShare<File extends Input>(
  batch: Batch,
  files: File[],
  context: RunContext,
  deliver: Deliver<File>,
): Promise<void> {
  let left = files
  let failedStarts = 0
  while (left.length > 0) {
    const { answered, failure } = await runProcess(batch, left, context, deliver)
    const culprit = left[answered]
    if (!culprit) return
    failedStarts = answered === 0 ? failedStarts + 1 : 0
    // With nothing to parse, a sound helper exits cleanly. That tells a broken one from a run of bad files.
    if (failedStarts === FAILED_STARTS && !(await runProcess(batch, [], context, deliver)).clean) {
      throw new RecallError(`The reference's parser does not start: ${failure}`)
    }
    deliver(culprit, { error: failure, reason: 'parser crashed' })
    left = left.slice(answered + 1)
  }
}

async function runProcess<File extends Input>(batch: Batch, files: File[], context: RunContext, deliver: Deliver<File>) {
  const { root, signal } = context
  const child = await start(batch.command, batch.args, { cwd: root, env: batch.env, signal })
  let answered = 0
  let stalled = false
  let stray: string | undefined
  const timer = setTimeout(() => {
    stalled = true
    child.kill()
  }, timeLimit(LIMITS.parserStallMs))
  child.stdin.end(files.map((file) => `${file.absolutePath}\0`).join(''))
  try {
    for await (const line of linesOf(child.stdout)) {
      if (line.startsWith(WARNING)) context.warn?.(line.slice(WARNING.length))
      const file = files[answered]
      const answer = parseAnswer(line)
      if (answer === undefined && /[\]}]$/.test(line)) stray ??= line
      if (answer === undefined) continue
      if (!file && files.length > 0) throw outOfStep(`more answers than the ${files.length} files that it was given`, line)
      if (!file) continue
      timer.refresh()
      answered += 1
      deliver(file, answer)
    }
    const exit = await child.exit
    signal.throwIfAborted()
    if (exit.exitCode === 0 && answered < files.length && stray) throw outOfStep('an answer that is not JSON', stray)
    const ending = stalled ? `gave no answer in ${LIMITS.parserStallMs / 1000} s` : exit.ending
    return { answered, clean: exit.exitCode === 0, failure: describeExit('the parser', { ...exit, ending }) }
  } finally {
    clearTimeout(timer)
    child.kill()
  }
}

// Answers are matched to files by their order, so after a lost or an extra one, each would be another file's.
function outOfStep(what: string, line: string): RecallError {
  return new RecallError(`The reference's parser printed ${what}: ${excerpt(line)}. Make it print anything else on stderr.`)
}

// Runtimes print banners and warnings on stdout, and a dying helper leaves half a line.
function parseAnswer(line: string): unknown {
  try {
    return /^[[{]/.test(line) ? JSON.parse(line) : undefined
  } catch {
    return undefined
  }
}
