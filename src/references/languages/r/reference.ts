import { join } from 'node:path'
import { Unmeasured } from '../../../model/errors.js'
import type { RunContext } from '../../../system/context.js'
import { readTextIfPresent } from '../../../system/files/text.js'
import { findPeer } from '../../../system/packages/peer.js'
import { addCommand } from '../../../system/packages/workspace.js'
import type { Parser, Reference } from '../../contract.js'
import { type InterpreterOptions, interpreterOptions, nativeOrEmbedded } from '../../interpreter.js'
import { helperFile, nodeHelper, probe } from '../../toolchain.js'

const identity = { name: 'r', tier: 'own', cacheKey: '' } as const
const scripts = ['tree', 'variables', 'dump'].map((name) => helperFile(`r/${name}.R`))

/** R's own parser: from PATH, or else from webR. R has no declarations, so it lists assignments and class-making calls. */
export function r(options: InterpreterOptions = {}): Reference {
  const { files = ['**/*.{R,r}'], ...chosen } = interpreterOptions(options, 'r')
  return {
    language: 'r',
    files,
    kinds: ['function', 'class', 'generic', 'method'],
    members: ['method'],
    also: ['variable', 'field'],
    comment: '# %s',
    unfinished: 'total <- add(first,',
    conventions: { respellName: (name) => name.replace(/(?<=.)\$/g, '::') },
    load: nativeOrEmbedded(chosen, native, embedded),
  }
}

async function native(named: string | undefined, context: RunContext): Promise<Parser> {
  const { command, version } = await probe(
    {
      commands: [named ?? 'Rscript'],
      args: ['--version'],
      version: /version (\d+\.\d+\.\d+)/,
      range: '>=4.2',
      install: 'install R 4.2 or later, for one with: apt-get install r-base-core',
    },
    context,
  )
  // Without --vanilla, R runs the .Rprofile of the folder that it starts in.
  const args = ['--vanilla', '--default-packages=utils', helperFile('r/serve.R')]
  // Compiling our functions to byte code takes longer than it saves.
  const env = { RECALL_R_SCRIPTS: scripts.join('\n'), R_ENABLE_JIT: '0' }
  return { ...identity, version, batch: { command, args, env } }
}

async function embedded({ root }: RunContext): Promise<Parser> {
  const webr = findPeer(root, 'webr', '^0.6.1')
  // webR needs it under Node, but does not depend on it.
  findPeer(webr.folder, 'ws', '8')
  // Asking R itself would take seconds.
  const version = /\bR_VERSION = "([\d.]+)"/.exec(readTextIfPresent(join(webr.folder, 'dist/webR/config.d.ts')) ?? '')?.[1]
  if (!version) throw new Unmeasured(`webr ${webr.version} does not state its version of R: ${addCommand('webr@0.6.1')}`)
  const batch = nodeHelper('r/embedded.js', [await webr.resolve(), ...scripts], 8 * 1024 * 1024)
  return { ...identity, version, note: 'embedded, by webR', cacheKey: webr.version, batch }
}
