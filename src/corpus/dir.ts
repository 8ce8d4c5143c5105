import { statSync } from 'node:fs'
import { posix, resolve } from 'node:path'
import { z } from 'zod'
import { RecallError } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { localUrlSchema, pathOf } from '../system/url-path.js'
import { defineSource, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

const pathSchema = z.union([z.string().min(1), localUrlSchema], 'expected the path of a folder')

/** A folder on this machine. A relative path starts at the Vitest root. */
export function dir(path: string | URL, options: SourceOptions = {}): Source {
  validate(pathSchema, path, 'dir()')
  const given = pathOf(path)
  const name = posix.basename(given.replaceAll('\\', '/')) || '.'
  return defineSource(name, validate(sourceOptionsSchema, options, 'dir() options'), async (context) => {
    const folder = resolve(context.root, given)
    context.watch(folder)
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new RecallError(
        `dir(${JSON.stringify(given)}): ${folder} is not a folder. A relative path starts at the Vitest root.`,
      )
    }
    return folder
  })
}
