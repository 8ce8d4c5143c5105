import { z } from 'zod'
import { firstProblem, validate } from '../../model/validate.js'
import { yieldToEventLoop } from '../../system/context.js'
import { OutOfTime, withDeadline } from '../../system/process/deadline.js'
import { attempt, callPopulation, type Workspace } from '../../tools/per-repo/repo.js'
import type { RepoPopulation } from '../../tools/population.js'
import { spellPath } from '../graph/answer.js'
import type { Entity } from '../graph/truth/entities.js'
import { type EndRef, endRefSchema, refSchema } from '../refs/ref.js'
import { LOOKUPS, type Lookup, type Lookups } from './contract.js'
import type { Request } from './plan/request.js'

/** Its paths are in the corpus's spelling. */
export type Reply = { answer: EndRef[] | boolean; ms: number } | { error: string; outOfTime?: boolean }

/** A population that has started. */
export interface Tool {
  connectMs: number
  offers(lookup: Lookup): boolean
  ask(request: Request): Promise<Reply>
}

// Longer than mcp() waits, whose message says more.
const REQUEST_MS = 120_000
const ALLOWED = { timeouts: 3, errorsInARow: 20 }

const lookup = z.custom<() => unknown>((value) => typeof value === 'function', 'expected a function').optional()

const lookupsSchema = z
  .object(Object.fromEntries(LOOKUPS.map((each) => [each, lookup])), `expected { ${LOOKUPS.join(', ')} }`)
  .refine(
    (given) => LOOKUPS.some((each) => given[each]),
    'expected at least one of `locate`, `resolve`, `path`, `callers` and `impact`',
  )

const refs = z.array(refSchema, 'expected an array of { file, name, line? }')
const ends = z.array(endRefSchema, 'expected an array of { file, name?, line? }')
const ANSWERS = { locate: refs, resolve: refs, path: z.boolean('expected true or false'), callers: ends, impact: ends }

export async function startTool(
  name: string,
  population: RepoPopulation,
  workspace: Workspace,
): Promise<Tool | { error: string }> {
  const { context, repo } = workspace
  const began = performance.now()
  const started = await callPopulation(population, workspace)
  const connectMs = performance.now() - began
  if ('error' in started) return started
  validate(lookupsSchema, started.answer, `The population ${name}`)
  // Not the checked copy: its methods may need their `this`.
  const lookups = started.answer as Lookups
  return {
    connectMs,
    offers: (each) => lookups[each] !== undefined,
    async ask(request) {
      const limit = {
        ms: population.options.timeout ?? REQUEST_MS,
        subject: `a ${request.lookup} request`,
        signal: context.signal,
      }
      let outOfTime = false
      const result = await attempt(
        () =>
          withDeadline(() => timed(() => send(lookups, request)), limit).catch((error) => {
            outOfTime = error instanceof OutOfTime
            throw error
          }),
        context,
      )
      return 'error' in result
        ? { error: result.error.replaceAll(repo.root, '.'), outOfTime }
        : read(request, result.answer, repo.root)
    },
  }
}

/** Asks in turn. A tool that keeps stalling or failing is not asked the rest, which count as errors. */
export async function askAll(tool: Tool, requests: readonly Request[], { context }: Workspace): Promise<Map<Request, Reply>> {
  const replies = new Map<Request, Reply>()
  let [timeouts, errorsInARow] = [0, 0]
  for (const request of requests) {
    await yieldToEventLoop(context.signal)
    context.progress(`the tool has answered ${replies.size} of ${requests.length} ${request.lookup} requests`)
    if (timeouts >= ALLOWED.timeouts || errorsInARow >= ALLOWED.errorsInARow) {
      const cause =
        timeouts >= ALLOWED.timeouts ? `ran out of time on ${timeouts} requests` : `failed ${errorsInARow} requests in a row`
      replies.set(request, { error: `not asked, since the tool ${cause}` })
      continue
    }
    const reply = await tool.ask(request)
    replies.set(request, reply)
    errorsInARow = 'error' in reply ? errorsInARow + 1 : 0
    if ('error' in reply && reply.outOfTime) timeouts += 1
  }
  return replies
}

function send(lookups: Lookups, request: Request): unknown {
  const refOf = ({ file, name, line }: Entity) => ({ file, name, line })
  if (request.lookup === 'locate') return lookups.locate?.(request.target.name)
  if (request.lookup === 'resolve') return lookups.resolve?.(request.name)
  if (request.lookup === 'path') return lookups.path?.(refOf(request.from), refOf(request.to))
  return request.lookup === 'callers'
    ? lookups.callers?.(refOf(request.target))
    : lookups.impact?.(refOf(request.target), request.depth)
}

interface Timed {
  value: unknown
  ms: number
}

// With no `await`, which would add the cost of our own deadline to a synchronous answer.
function timed(work: () => unknown): Timed | Promise<Timed> {
  const began = performance.now()
  const done = (value: unknown) => ({ value, ms: performance.now() - began })
  const result = work()
  return typeof (result as Partial<Promise<unknown>> | undefined)?.then === 'function'
    ? Promise.resolve(result).then(done)
    : done(result)
}

function read(request: Request, { value, ms }: Timed, root: string): Reply {
  const { data, error } = ANSWERS[request.lookup].safeParse(value)
  if (error) return { error: `unreadable answer: ${firstProblem(error, value).message}` }
  return { answer: typeof data === 'boolean' ? data : data.map((ref) => ({ ...ref, file: spellPath(ref.file, root) })), ms }
}
