import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, RecallError, Unmeasured } from '../../model/errors.js'
import type { RunContext } from '../context.js'
import { run } from '../process/run.js'
import { registrySettings } from './registry.js'

/**
 * Fetches a package's tarball into an empty folder, by npm, so that the project's registry settings apply.
 * npm checks it against the registry's integrity value.
 */
export async function downloadTarball(spec: string, folder: string, context: RunContext, integrity?: string): Promise<string> {
  context.progress(`downloading ${spec}`)
  const quick = ['--fetch-retries=1', '--fetch-retry-mintimeout=1000', '--no-update-notifier']
  const args = [
    'pack',
    '--ignore-scripts',
    // Or npm refuses to run in a project whose `devEngines` name another package manager.
    '--force',
    '--dry-run=false',
    '--workspaces=false',
    '--loglevel=error',
    ...quick,
    '--pack-destination',
    folder,
    '--',
    spec,
  ]
  const pack = async () => run('npm', args, { ...(await registrySettings(context)), signal: context.signal, reject: false })
  const { exitCode, stderr } = await pack().catch((error) => {
    context.signal.throwIfAborted()
    throw new Unmeasured(`${spec} cannot be downloaded: ${messageOf(error)}`)
  })
  const [name] = readdirSync(folder)
  if (exitCode !== 0 || !name) {
    const lines = stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim())
    const reason = lines
      .filter((line) => line && !/^(syscall|errno) /.test(line))
      .slice(0, 2)
      .join(': ')
    const Failure = /EINTEGRITY|ENOSPC/.test(stderr) ? RecallError : Unmeasured
    throw new Failure(`${spec} cannot be downloaded: ${reason}`)
  }
  const tarball = join(folder, name)
  if (integrity && integrityOf(tarball) !== integrity) {
    throw new RecallError(
      `${spec} has the integrity ${integrityOf(tarball)}, not ${integrity}. Check the registry, or correct the option.`,
    )
  }
  return tarball
}

export function integrityOf(path: string): string {
  return `sha512-${createHash('sha512').update(readFileSync(path)).digest('base64')}`
}

/** Unpacks a package's files without their top folder, and without links. */
export async function unpackTarball(tarball: string, folder: string): Promise<void> {
  const { extract } = await import('tar')
  const filter = (_: string, entry: object) => 'type' in entry && /File$/.test(String(entry.type))
  await extract({ file: tarball, cwd: folder, strip: 1, strict: true, preserveOwner: false, filter }).catch((error) => {
    throw new RecallError(`${tarball} cannot be unpacked: ${messageOf(error)}`)
  })
}
