import { z } from 'zod'
import { messageOf, Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { cachedFolder } from '../system/cache/store.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/files/hash.js'
import { defineSource, type Origin, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

export interface GitOptions extends SourceOptions {
  /** A commit hash. Only a full one can be fetched without the history. */
  commit: string
}

/** Raised when a commit may be written out differently, so that no cache keeps the old files. */
const CHECKOUT_REVISION = 2

const urlSchema = z.string().regex(/^[^-]/, "expected a repository's URL")
const wantedCommit = 'expected a commit hash, since a branch or tag can move'
const optionsSchema = sourceOptionsSchema.extend({
  commit: z.string(wantedCommit).regex(/^([0-9a-f]{7,40}|[0-9a-f]{64})$/i, wantedCommit),
})

/** A repository at a pinned commit. */
export function git(url: string, options: GitOptions): Source {
  validate(urlSchema, url, 'git()')
  const { commit, ...selection } = validate(optionsSchema, options, 'git() options')
  const name = url.replace(/(\.git)?[/\\]*$/, '').replace(/^.*[/\\:]/, '') || 'repository'
  const origin = { url, commit }
  const source = defineSource(name, selection, (context) =>
    cachedFolder(context.cacheDir, `git/${commit}-${digest([url, CHECKOUT_REVISION])}`, async (folder) => {
      context.progress(`fetching ${name} at ${commit.slice(0, 7)}`)
      const { checkOut } = await import('./checkout.js')
      await unlessUnreachable(checkOut(url, commit, folder, context), origin, context)
    }),
  )
  return { ...source, origin }
}

/** @internal A fetch that fails leaves the suite unmeasured. The reason has no password that the URL may hold. */
export function unlessUnreachable(work: Promise<void>, { url, commit }: Origin, { signal }: RunContext): Promise<void> {
  return work.catch((error) => {
    signal.throwIfAborted()
    const reason = `${url} at ${commit} cannot be fetched: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`
    throw new Unmeasured(reason.replace(/(:\/\/)[^/@\s]+@/g, '$1'))
  })
}
