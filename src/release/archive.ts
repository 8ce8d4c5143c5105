import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { z } from 'zod'
import { isUnmeasured, messageOf, RecallError } from '../model/errors.js'
import { validate } from '../model/validate.js'
import type { RunContext } from '../system/context.js'
import { sha256 } from '../system/files/hash.js'
import { clean, readTextIfPresent } from '../system/files/text.js'
import { walkTree } from '../system/files/tree.js'
import { downloadTarball, integrityOf, unpackTarball } from '../system/packages/tarball.js'
import { isArchivePath } from './options.js'

export interface Archive {
  /** Our own copy, so that what is hashed is what is installed. */
  path: string
  /** The registry spec, or the file's name. */
  origin: string
  name: string
  version: string
  sha256: string
  /** As the registry and lockfiles give it. */
  integrity: string
  packedBytes: number
  unpackedBytes: number
}

const manifestSchema = z.object({
  // It becomes a path under node_modules.
  name: z.string().regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/, "expected a package's name"),
  version: z.string().min(1),
})

/** Puts an arm's archive in `folder`, and reads it. */
export async function fetchArchive(spec: string, folder: string, context: RunContext): Promise<Archive> {
  const path = join(folder, 'package.tgz')
  const work = join(folder, 'work')
  mkdirSync(work)
  if (isArchivePath(spec)) copyFileSync(localArchive(spec, context), path)
  else renameSync(await download(spec, work, context), path)
  await unpackTarball(path, work).catch((error) => {
    throw new RecallError(`${messageOf(error).replace(path, () => spec)}. It must be a whole archive, as \`npm pack\` writes it.`)
  })
  const { name, version } = readManifest(spec, work)
  const files = [...walkTree(work)].filter(({ entry }) => entry.isFile())
  const unpackedBytes = files.reduce((sum, { absolutePath }) => sum + statSync(absolutePath).size, 0)
  rmSync(work, { recursive: true })
  const bytes = readFileSync(path)
  const origin = isArchivePath(spec) ? basename(spec) : spec
  return {
    path,
    origin,
    name,
    version,
    sha256: sha256(bytes),
    integrity: integrityOf(path),
    packedBytes: bytes.length,
    unpackedBytes,
  }
}

function localArchive(spec: string, context: RunContext): string {
  const path = resolve(context.root, spec)
  context.watch(path)
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path
  throw new RecallError(`there is no file ${path}. Make it with \`npm pack\`; a relative path starts at the Vitest root.`)
}

// Elsewhere a failed download is skipped as unmeasured. Here that would let a release through unchecked.
function download(spec: string, folder: string, context: RunContext): Promise<string> {
  return downloadTarball(spec, folder, context).catch((error) => {
    if (!isUnmeasured(error)) throw error
    const name = spec.slice(0, spec.lastIndexOf('@'))
    throw new RecallError(`${error.message.replace(/\.$/, '')}. \`npm view ${name} versions\` lists what the registry has.`)
  })
}

function readManifest(spec: string, folder: string): z.infer<typeof manifestSchema> {
  const text = readTextIfPresent(join(folder, 'package.json'))
  if (text === undefined) throw new RecallError(`${spec} holds no package/package.json. Make it with \`npm pack\`.`)
  let manifest: unknown
  try {
    manifest = JSON.parse(clean(text))
  } catch (error) {
    throw new RecallError(`the package.json in ${spec} is not JSON: ${messageOf(error)}`)
  }
  return validate(manifestSchema, manifest, `the package.json in ${spec}`)
}
