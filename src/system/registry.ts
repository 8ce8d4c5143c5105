import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'ini'
import { z } from 'zod'
import { validate } from '../model/validate.js'
import type { RunContext } from './context.js'
import { isInside } from './paths.js'
import { run } from './process.js'
import { clean, readTextIfPresent } from './text.js'
import { foldersUpToRepository, workspaceOf } from './workspace.js'

type Settings = Record<string, string>

const text = z.string().nullish()
const authSchema = z.object({ npmAuthToken: text, npmAuthIdent: text })
const scopesSchema = z.record(z.string(), authSchema.extend({ npmRegistryServer: text })).default({})

/**
 * Where to run npm, and with what environment, so that it takes a package from where the project's own package manager
 * would. Anything less would fetch the public package of a private name.
 */
export async function registrySettings(spec: string, context: RunContext): Promise<{ cwd: string; env: Settings }> {
  const { root, manager } = workspaceOf(context.root)
  const scope = /^@([^/]+)\//.exec(spec)?.[1]
  const settings = {
    ...nearerNpmrcs(context.root, root),
    ...(manager === 'pnpm' && (await pnpmSettings(scope, root, context))),
    ...(manager === 'yarn' && (await yarnSettings(scope, root, context))),
  }
  return { cwd: root, env: Object.fromEntries(Object.entries(settings).map(([key, value]) => [`npm_config_${key}`, value])) }
}

// npm reads the workspace's own .npmrc. Those of the packages in it win over that one, and the environment over all.
function nearerNpmrcs(folder: string, workspace: string): Settings {
  const folders = foldersUpToRepository(folder).filter((each) => each !== workspace && isInside(workspace, each))
  const entries = folders.reverse().flatMap((each) => Object.entries(parse(clean(readTextIfPresent(join(each, '.npmrc')) ?? ''))))
  return Object.fromEntries(
    entries.filter(([key]) => process.env[`npm_config_${key}`] === undefined).map(([key, value]) => [key, String(value)]),
  )
}

async function pnpmSettings(scope: string | undefined, workspace: string, { root, signal }: RunContext): Promise<Settings> {
  if (!/^registr(y|ies):/m.test(readTextIfPresent(join(workspace, 'pnpm-workspace.yaml')) ?? '')) return {}
  const { stdout } = await run('pnpm', ['config', 'list', '--json'], { cwd: root, signal })
  const schema = z.looseObject({ registry: text, registries: z.record(z.string(), z.string()).optional() })
  const config = validate(schema, JSON.parse(stdout), 'The output of `pnpm config list`')
  const scoped = config.registries?.[`@${scope}`] ?? config[`@${scope}:registry`]
  const general = config.registries?.default ?? config.registry
  return { ...(general && { registry: general }), ...(typeof scoped === 'string' && { [`@${scope}:registry`]: scoped }) }
}

// Yarn 1 reads .npmrc. Later ones have a file of their own.
async function yarnSettings(scope: string | undefined, workspace: string, { root, signal }: RunContext): Promise<Settings> {
  if (!existsSync(join(workspace, '.yarnrc.yml'))) return {}
  const get = async <Schema extends z.ZodType>(name: string, schema: Schema) => {
    const { stdout } = await run('yarn', ['config', 'get', name, '--json', '--no-redacted'], { cwd: root, signal })
    // Even with --json, that is its word for an empty setting.
    return validate(schema, stdout.trim() === 'undefined' ? undefined : JSON.parse(stdout), `Yarn's ${name}`)
  }
  const [server, token, scopes, registries] = await Promise.all([
    get('npmRegistryServer', z.string()),
    get('npmAuthToken', text),
    get('npmScopes', scopesSchema),
    get('npmRegistries', z.record(z.string(), authSchema).default({})),
  ])
  const scoped = scope === undefined ? undefined : scopes[scope]
  const registry = (scoped?.npmRegistryServer ?? server).replace(/\/$/, '')
  const address = registry.replace(/^https?:/, '')
  const auth = [scoped, registries[registry], registries[address], { npmAuthToken: token, npmAuthIdent: null }].find(
    (each) => each?.npmAuthToken || each?.npmAuthIdent,
  )
  const ident = auth?.npmAuthIdent?.includes(':') ? Buffer.from(auth.npmAuthIdent).toString('base64') : auth?.npmAuthIdent
  return {
    [scope === undefined ? 'registry' : `@${scope}:registry`]: `${registry}/`,
    ...(auth?.npmAuthToken && { [`${address}/:_authToken`]: auth.npmAuthToken }),
    ...(ident && { [`${address}/:_auth`]: ident }),
  }
}
