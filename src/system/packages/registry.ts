import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'ini'
import { z } from 'zod'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../context.js'
import { clean, readTextIfPresent } from '../files/text.js'
import { isInside } from '../paths.js'
import { run } from '../process/run.js'
import { foldersUpToRepository, workspaceOf } from './workspace.js'

type Settings = Record<string, string>

const text = z.string().nullish()
const authSchema = z.object({ npmAuthToken: text, npmAuthIdent: text })
type Auth = z.infer<typeof authSchema>
const scopesSchema = z.record(z.string(), authSchema.extend({ npmRegistryServer: text })).default({})

/**
 * Where to run npm, and with what environment, so that it takes a package from where the project's own package manager
 * would. Anything less would fetch the public package of a private name.
 */
export async function registrySettings(context: RunContext): Promise<{ cwd: string; env: Settings }> {
  const { root, manager } = workspaceOf(context.root)
  const settings = {
    ...nearerNpmrcs(context.root, root),
    ...(manager === 'pnpm' && (await pnpmSettings(root, context))),
    ...(manager === 'yarn' && (await yarnSettings(root, context))),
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

async function pnpmSettings(workspace: string, { root, signal }: RunContext): Promise<Settings> {
  if (!/^registr(y|ies):/m.test(readTextIfPresent(join(workspace, 'pnpm-workspace.yaml')) ?? '')) return {}
  const { stdout } = await run('pnpm', ['config', 'list', '--json'], { cwd: root, signal })
  const schema = z.looseObject({ registries: z.record(z.string(), z.string()).default({}) })
  const { registries, ...config } = validate(schema, JSON.parse(stdout), 'The output of `pnpm config list`')
  const named = Object.entries(registries).map(([scope, url]) => [scope === 'default' ? 'registry' : `${scope}:registry`, url])
  return Object.fromEntries([...Object.entries(config).filter(([key]) => /^(@.*:)?registry$/.test(key)), ...named])
}

// Yarn 1 reads .npmrc. Later ones have a file of their own.
async function yarnSettings(workspace: string, { root, signal }: RunContext): Promise<Settings> {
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
  const general = { npmAuthToken: token, npmAuthIdent: null }
  const settingsFor = (key: string, url: string, own?: Auth): Settings => {
    const registry = url.replace(/\/$/, '')
    const address = registry.replace(/^https?:/, '')
    const auth = [own, registries[registry], registries[address], general].find(
      (each) => each?.npmAuthToken || each?.npmAuthIdent,
    )
    return { [key]: `${registry}/`, ...(auth && credentials(address, auth)) }
  }
  const scoped = Object.entries(scopes).map(([scope, own]) =>
    settingsFor(`@${scope}:registry`, own.npmRegistryServer ?? server, own),
  )
  return Object.assign(settingsFor('registry', server), ...scoped)
}

function credentials(address: string, { npmAuthToken, npmAuthIdent }: Auth): Settings {
  if (npmAuthToken) return { [`${address}/:_authToken`]: npmAuthToken }
  const ident = npmAuthIdent ?? ''
  return { [`${address}/:_auth`]: ident.includes(':') ? Buffer.from(ident).toString('base64') : ident }
}
