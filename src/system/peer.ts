import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import satisfies from 'semver/functions/satisfies.js'
import { z } from 'zod'
import { Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { packageFile } from './paths.js'

export interface Peer {
  folder: string
  version: string
  /** The URL of the package's main entry, or of a subpath such as `/compiler`. */
  resolve(subpath?: string): Promise<string>
  load<Module>(subpath?: string): Promise<Module>
}

const manifestSchema = z.object({ version: z.string() })

/**
 * Finds an optional package from the user's project, NODE_PATH or our own install, without loading it.
 * One that is missing or outside `range` is unmeasured, with the command that installs it.
 */
export function findPeer(root: string, name: string, range: string): Peer {
  const searched = [root, packageFile('.')].flatMap((from) => createRequire(join(from, 'index.js')).resolve.paths(name) ?? [])
  const modules = searched.find((folder) => existsSync(join(folder, name, 'package.json')))
  const install = `npm install -D ${/^[\w.]+$/.test(range) ? `${name}@${range}` : `"${name}@${range}"`}`
  if (!modules) throw new Unmeasured(`${name} is not installed: ${install}`)
  const folder = realpathSync(join(modules, name))
  const manifest = join(folder, 'package.json')
  const { version } = validate(manifestSchema, JSON.parse(readFileSync(manifest, 'utf8')), manifest)
  if (!satisfies(version, range, { includePrerelease: true })) {
    throw new Unmeasured(`${name} ${version} is installed, but ${range} is needed: ${install}`)
  }
  const resolve = async (subpath = '') => {
    const resolver = await import('import-meta-resolve')
    return resolver.resolve(name + subpath, pathToFileURL(join(modules, '..', 'index.js')).href)
  }
  return { folder, version, resolve, load: async <Module>(subpath?: string) => (await import(await resolve(subpath))) as Module }
}
