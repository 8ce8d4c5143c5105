import { z } from 'zod'

/** What a server has said about its own work. Many answer while they load, from what they have read so far. */
export interface Activity {
  /** Takes any notification or request. */
  hear(method: string, params: unknown): void
  /** Says which server this is. One that reports its status is loading until it does. */
  identify(initializeResult: unknown): void
  /** What it is doing, or undefined when it is ready. */
  busyWith(): string | undefined
  /** How often it has started work. An answer that was asked for before the last start may be partial. */
  starts(): number
  /** When it last reported on its work, by `performance.now()`. */
  lastHeard(): number
  /** Why it could not load the project, if it says so. */
  failure(): string | undefined
  /** Forgets progress that the server never ended. */
  forgetProgress(): void
}

/** What a client declares so that servers report their work. */
export const ACTIVITY_CAPABILITIES = { window: { workDoneProgress: true }, experimental: { serverStatusNotification: true } }

const LOADING = 'loading the project'
const NO_REASON = 'it gives no reason'

const tokenSchema = z.object({ token: z.union([z.string(), z.number()]) })
const progressSchema = tokenSchema.extend({
  value: z.object({ kind: z.enum(['begin', 'report', 'end']), title: z.string().nullish() }),
})
/** rust-analyzer's `experimental/serverStatus`. */
const serverStatusSchema = z.object({ health: z.string(), quiescent: z.boolean(), message: z.string().nullish() })
/** jdtls's `language/status`. */
const languageStatusSchema = z.object({ type: z.string(), message: z.string().nullish() })
const identitySchema = z.object({ serverInfo: z.object({ name: z.string() }) })

const REPORTS_STATUS = /^(rust-analyzer|JDT Language Server \(Standard\))$/

export function watchActivity(): Activity {
  const inProgress = new Map<string | number, string>()
  let isLoading: boolean | undefined
  let failure: string | undefined
  let starts = 0
  let lastHeard = 0

  const setLoading = (loading: boolean) => {
    if (loading && !isLoading) starts += 1
    isLoading = loading
  }

  const begin = (token: string | number, title?: string | null) => {
    if (!inProgress.has(token)) starts += 1
    inProgress.set(token, title || 'work that has no title')
  }
  const hearProgress = ({ token, value }: z.infer<typeof progressSchema>) => {
    if (value.kind === 'end') inProgress.delete(token)
    if (value.kind === 'begin') begin(token, value.title)
  }
  const hearServerStatus = ({ health, quiescent, message }: z.infer<typeof serverStatusSchema>) => {
    setLoading(!quiescent)
    failure = health === 'error' ? message?.trim() || NO_REASON : undefined
  }
  const hearLanguageStatus = ({ type, message }: z.infer<typeof languageStatusSchema>) => {
    if (type === 'ServiceReady' || type === 'Error') setLoading(false)
    if (type === 'Error') failure = message || NO_REASON
  }
  const pass = <Params>(schema: z.ZodType<Params>, params: unknown, listener: (params: Params) => void) => {
    const parsed = schema.safeParse(params)
    if (!parsed.success) return
    lastHeard = performance.now()
    listener(parsed.data)
  }

  return {
    hear(method, params) {
      // A server may be at work for a long time between creating a token and its first word on it.
      if (method === 'window/workDoneProgress/create') pass(tokenSchema, params, ({ token }) => begin(token))
      if (method === '$/progress') pass(progressSchema, params, hearProgress)
      if (method === 'experimental/serverStatus') pass(serverStatusSchema, params, hearServerStatus)
      if (method === 'language/status') pass(languageStatusSchema, params, hearLanguageStatus)
    },
    identify(initializeResult) {
      const name = identitySchema.safeParse(initializeResult).data?.serverInfo.name ?? ''
      if (REPORTS_STATUS.test(name)) isLoading ??= true
    },
    busyWith: () => (isLoading ? LOADING : [...inProgress.values()][0]),
    starts: () => starts,
    lastHeard: () => lastHeard,
    failure: () => failure,
    forgetProgress: () => inProgress.clear(),
  }
}
