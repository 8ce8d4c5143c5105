import { realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { RunContext } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { runBatch } from '../../batch.js'
import { adaptersVersion } from '../../catalog.js'
import type { Batch } from '../../contract.js'
import type { Binder, BindJob, Import, RejectedFile } from '../../graph/contract.js'
import { link, type UnlinkedGraph } from './link.js'
import { loadClang } from './load.js'
import type { ClangLanguage, ClangOptions } from './options.js'

/** Clang binds each file by itself, and the helper caches that with every header that it read. */
export async function clangBinder(language: ClangLanguage, options: ClangOptions, context: RunContext): Promise<Binder> {
  const { name, version, tier, cacheKey, batch } = await loadClang(language, options, context)
  return {
    name,
    version,
    tier,
    note: 'a file with any error, such as a missing header, is left out, and inactive #if branches are not read',
    inputs: [],
    bind(job) {
      const prefix = join(job.context.cacheDir, 'bound', digest([adaptersVersion(), version, cacheKey, job.root], 24))
      const env = { RECALL_SOURCE_ROOT: job.root, RECALL_CACHE_PREFIX: prefix }
      return bindFiles({ ...batch, args: [...batch.args, '--graph'], env, together: (path) => path }, job)
    },
  }
}

async function bindFiles(batch: Batch, { files, context }: BindJob): Promise<unknown[]> {
  const inputs = files.map((absolutePath) => ({ absolutePath, bytes: statSync(absolutePath).size }))
  const answers = new Map<string, UnlinkedGraph | RejectedFile>()
  await runBatch(batch, inputs, context, ({ absolutePath: file }, answer) => {
    answers.set(file, { ...(answer as UnlinkedGraph | RejectedFile), file })
    context.progress(`Clang has bound ${answers.size} of ${files.length} files`)
  })
  // Answers arrive in any order.
  const ordered = files.flatMap((file) => answers.get(file) ?? [])
  const graphs = link(ordered.filter((answer): answer is UnlinkedGraph => !('error' in answer)))
  // The helper follows symbolic links, so that a header is one file however it is reached.
  const selected = new Map(files.map((file) => [realpathSync(file), file]))
  const asSelected = (each: Import): Import =>
    typeof each.to === 'object' && 'file' in each.to
      ? { ...each, to: { file: selected.get(each.to.file) ?? each.to.file } }
      : each
  return [
    ...graphs.map((graph) => ({ ...graph, imports: graph.imports.map(asSelected) })),
    ...ordered.filter((answer) => 'error' in answer),
  ]
}
