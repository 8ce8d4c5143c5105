import { realpathSync, statSync } from 'node:fs'
import { basename, isAbsolute, posix, relative, resolve } from 'node:path'
import { z } from 'zod'
import { RecallError } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { localUrlSchema, pathOf } from '../system/files/url-path.js'
import { repositoryOf } from '../system/git.js'
import { isInside } from '../system/paths.js'
import { defineSource, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

const pathSchema = z.union([z.string().min(1), localUrlSchema], 'expected the path of a folder')

/** A folder on this machine, without what git ignores in it. A relative path starts at the Vitest root. */
export function dir(path: string | URL, options: SourceOptions = {}): Source {
  validate(pathSchema, path, 'dir()')
  const given = pathOf(path)
  const name = posix.basename(given.replaceAll('\\', '/')) || '.'
  const source = defineSource(name, validate(sourceOptionsSchema, options, 'dir() options'), async (context) => {
    const folder = resolve(context.root, given)
    context.watch(folder)
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new RecallError(
        `dir(${JSON.stringify(given)}): ${folder} is not a folder. A relative path starts at the Vitest root.`,
      )
    }
    return folder
  })
  const mayBeCheckout = options.name === undefined && isAbsolute(given)
  return { ...source, local: true, ...(mayBeCheckout && { nameIn: (root) => checkoutName(given, root) ?? source.name }) }
}

/** Each clone's own folder has another name, so it is called as its relative path would be: `.` or `..`. */
function checkoutName(given: string, projectRoot: string): string | undefined {
  const [folder, root] = [realpathSync.native(given), realpathSync.native(projectRoot)]
  const isCheckout = isInside(folder, root) && (repositoryOf(folder) ?? folder) === folder
  return isCheckout ? basename(relative(root, folder)) || '.' : undefined
}
