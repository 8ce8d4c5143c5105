import { z } from 'zod'
import { messageOf, Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { cachedFolder } from '../system/cache.js'
import { digest } from '../system/hash.js'
import { defineSource, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

export interface GitOptions extends SourceOptions {
  /** A commit hash. Only a full one can be fetched without the history. */
  commit: string
}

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
  return defineSource(name, selection, (context) =>
    cachedFolder(context.cacheDir, `git/${commit}-${digest([url])}`, async (folder) => {
      context.progress(`fetching ${name} at ${commit.slice(0, 7)}`)
      const { checkOut } = await import('./checkout.js')
      await checkOut(url, commit, folder, context).catch((error) => {
        context.signal.throwIfAborted()
        const reason = `${url} at ${commit} cannot be fetched: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`
        throw new Unmeasured(reason.replace(/(:\/\/)[^/@\s]+@/g, '$1'))
      })
    }),
  )
}
