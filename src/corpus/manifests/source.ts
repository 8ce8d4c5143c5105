import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { cachedFolder } from '../../system/cache/store.js'
import { digest } from '../../system/files/hash.js'
import { defineSource, type Source } from '../source.js'
import { ECOSYSTEMS, type Ecosystem } from './ecosystem.js'

export interface ManifestsOptions {
  /** By default, all 15. */
  ecosystems?: Ecosystem[]
}

export interface ManifestSource extends Source {
  ecosystems: Ecosystem[]
}

const optionsSchema = z.strictObject({
  ecosystems: z.array(z.enum(ECOSYSTEMS)).min(1, 'expected at least one ecosystem').optional(),
})

/** Authored manifests and lockfiles whose dependencies are known, in a folder for each ecosystem. */
export function manifests(options: ManifestsOptions = {}): ManifestSource {
  const chosen = validate(optionsSchema, options, 'manifests() options').ecosystems
  const ecosystems = ECOSYSTEMS.filter((ecosystem) => chosen?.includes(ecosystem) ?? true)
  // Written on first use: as files of this package, npm would drop some and dependency bots would update the rest.
  const source = defineSource('manifests', {}, async ({ cacheDir }) => {
    const files = (await import('./projects.js')).filesOf(ecosystems)
    return cachedFolder(cacheDir, `manifests/${digest(files)}`, async (folder) => {
      for (const [path, text] of files) {
        mkdirSync(dirname(join(folder, path)), { recursive: true })
        writeFileSync(join(folder, path), text)
      }
    })
  })
  return { ...source, generated: true, ecosystems }
}
