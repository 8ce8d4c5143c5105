import { z } from 'zod'
import { validate } from '../model/validate.js'
import { cachedFolder } from '../system/cache/store.js'
import { digest } from '../system/files/hash.js'
import { temporaryFolder } from '../system/process/cleanup.js'
import { defineSource, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

export interface NpmOptions extends SourceOptions {
  /** The tarball's `sha512-…`, as a lockfile gives it. Without it, the registry's own value is checked. */
  integrity?: string
}

const specSchema = z
  .string()
  .regex(
    /^(@[\w][\w.-]*\/)?\w[\w.-]*@\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/,
    'expected a name and an exact version, as in "rxjs@7.8.2"',
  )

const optionsSchema = sourceOptionsSchema.extend({
  integrity: z.string().startsWith('sha512-', 'expected "sha512-…"').optional(),
})

/** A published package at an exact version. It is unpacked, never installed, so none of its scripts run. */
export function npm(spec: string, options: NpmOptions = {}): Source {
  validate(specSchema, spec, 'npm()')
  const { integrity, ...selection } = validate(optionsSchema, options, 'npm() options')
  const key = `npm/${spec.replace(/[^\w.-]+/g, '-')}-${digest([spec, integrity])}`
  return defineSource(spec.slice(0, spec.lastIndexOf('@')), selection, (context) =>
    cachedFolder(context.cacheDir, key, async (folder) => {
      const { downloadTarball, unpackTarball } = await import('../system/packages/tarball.js')
      const download = temporaryFolder()
      try {
        await unpackTarball(await downloadTarball(spec, download.path, context, integrity), folder)
      } finally {
        download.remove()
      }
    }),
  )
}
