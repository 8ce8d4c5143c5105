import { existsSync, readFileSync, realpathSync } from 'node:fs'
import Module, { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import satisfies from 'semver/functions/satisfies.js'
import { z } from 'zod'
import { Unmeasured } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import { packageFile } from '../paths.js'
import { commandsIn } from './workspace.js'

export interface Peer {
  folder: string
  version: string
  /** The URL of the package's main entry, or of a subpath such as `/compiler`. */
  resolve(subpath?: string): Promise<string>
  load<Module>(subpath?: string): Promise<Module>
}

type Installed = Pick<Peer, 'folder' | 'resolve'>

/** What Yarn's Plug'n'Play adds to `node:module`. */
interface PlugAndPlay {
  findPnpApi?(path: string): {
    resolveToUnqualified(name: string, issuer: string): string
    resolveRequest(request: string, issuer: string, options: { conditions: Set<string> }): string
  } | null
}

const manifestSchema = z.object({ version: z.string() })

/**
 * Finds an optional package from the user's project, our own install or NODE_PATH, without loading it.
 * One that is missing or outside `range` is unmeasured, with the command that installs it.
 */
export function findPeer(root: string, name: string, range: string): Peer {
  const installed = inPlugAndPlay(root, name) ?? inNodeModules(root, name)
  const install = () => installCommand(root, { [name]: range })
  if (!installed) throw new Unmeasured(`${name} is not installed: ${install()}`)
  const { folder, resolve } = installed
  const manifest = join(folder, 'package.json')
  const { version } = validate(manifestSchema, JSON.parse(readFileSync(manifest, 'utf8')), manifest)
  if (!satisfies(version, range, { includePrerelease: true })) {
    throw new Unmeasured(`${name} ${version} is installed, but ${range} is needed: ${install()}`)
  }
  return { folder, version, resolve, load: async <Module>(subpath?: string) => (await import(await resolve(subpath))) as Module }
}

/** The command that adds packages, each in its range, to the project at `root`. */
export function installCommand(root: string, packages: Record<string, string>): string {
  const specs = Object.entries(packages).map(([name, range]) =>
    /^[\w.]+$/.test(range) ? `${name}@${range}` : `"${name}@${range}"`,
  )
  return `${commandsIn(root).add} ${specs.join(' ')}`
}

function inNodeModules(root: string, name: string): Installed | undefined {
  const searched = [root, packageFile('.')].flatMap((from) => createRequire(join(from, 'index.js')).resolve.paths(name) ?? [])
  // Node would try NODE_PATH before our own install, and it may hold some other program's old copy.
  const global = (process.env.NODE_PATH ?? '').split(delimiter)
  const inOrder = [...searched.filter((folder) => !global.includes(folder)), ...searched]
  const modules = inOrder.find((folder) => existsSync(join(folder, name, 'package.json')))
  if (!modules) return undefined
  return {
    folder: realpathSync(join(modules, name)),
    async resolve(subpath = '') {
      const resolver = await import('import-meta-resolve')
      return resolver.resolve(name + subpath, pathToFileURL(join(modules, '..', 'index.js')).href)
    },
  }
}

function inPlugAndPlay(root: string, name: string): Installed | undefined {
  const issuer = join(root, 'index.js')
  const yarn = (Module as PlugAndPlay).findPnpApi?.(issuer)
  if (!yarn) return undefined
  const conditions = new Set(['node', 'import'])
  try {
    return {
      folder: yarn.resolveToUnqualified(name, issuer),
      resolve: async (subpath = '') => pathToFileURL(yarn.resolveRequest(name + subpath, issuer, { conditions })).href,
    }
  } catch {
    // Yarn throws for a package that the project does not declare.
    return undefined
  }
}
