import { z } from 'zod'
import { Unmeasured } from '../../model/errors.js'
import { own } from '../../model/order.js'
import { probe } from '../../references/toolchain.js'
import type { RunContext } from '../../system/context.js'
import { jsonLines } from '../command/json-lines.js'
import { extractByProgram } from '../command/program.js'
import type { ExtractionJob, Listing } from '../population.js'
import { kindOfTag } from './kinds.js'
import type { CtagsOptions } from './population.js'
import { spellingOfTag } from './spelling.js'

const INSTALL =
  'install Universal Ctags (no other ctags will do): apt-get install universal-ctags, or brew install universal-ctags'

// `--options=NONE` must come first. It keeps a .ctags.d in the corpus from changing the result.
const ARGS = ['--options=NONE', '--sort=no', '--output-format=json', '--fields=+neKZl', '--extras=-p-{anonymous}', '-f', '-']

// These references count a declaration as they do a definition. ctags reads every `.h` file as C++.
const WITH_PROTOTYPES = ['c', 'cpp', 'objc']
const PROTOTYPE_ARGS = ['--kinds-C=+p', '--kinds-C++=+p']

// A tag whose name is not UTF-8 comes without one.
const tagSchema = z.object({
  name: z.string().optional(),
  path: z.string(),
  language: z.string().default(''),
  kind: z.string().default(''),
  line: z.int().optional(),
  end: z.int().optional(),
  scope: z.string().optional(),
  scopeKind: z.string().optional(),
})

export async function extractByCtags(options: CtagsOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const command = await findCtags(options.command, job.context)
  const read = (stdout: string) =>
    jsonLines(stdout, tagSchema, command).flatMap((tag) => {
      const spelled = tag.name && spellingOfTag(tag.language, nameOf(tag.name, tag), tag.scope)
      if (!spelled) return []
      const kind = kindOfTag(tag, job.reference.kinds)
      const since = tag.kind === 'prototype' ? 2 : undefined
      return [{ file: tag.path, definition: { ...spelled, kind, toolKind: tag.kind, line: tag.line, endLine: tag.end, since } }]
    })
  const prototypes = WITH_PROTOTYPES.includes(job.reference.language) ? PROTOTYPE_ARGS : []
  const args = [...ARGS, ...prototypes, ...(options.args ?? [])]
  return extractByProgram({ command, args, timeout: options.timeout, read }, job)
}

function nameOf(name: string, { language, kind }: { language: string; kind: string }): string {
  if (language === 'Markdown') return name.replace(/\s+/g, ' ')
  // A stylesheet's tag is a whole selector, such as `.card > .title:hover`. Its last class, id or placeholder is the name.
  const sigil = /^S?CSS$/.test(language) && own({ class: '.', id: '#', placeholder: '%' }, kind)
  const simple = sigil && name.match(/[.#%](?:[-\w\P{ASCII}]|\\.)+/gu)?.findLast((each) => each.startsWith(sigil))
  return simple ? simple.slice(1).replace(/\\(.)/g, '$1') : name
}

async function findCtags(named: string | undefined, context: RunContext): Promise<string> {
  const commands = named ? [named] : ['ctags', 'ctags-universal', 'uctags']
  const { command, output } = await probe(
    { commands, args: ['--version'], version: /^Universal Ctags ([\w.]+)/, install: INSTALL },
    context,
  )
  if (!output.includes('+json')) throw new Unmeasured(`${command} was built without JSON output: ${INSTALL}`)
  return command
}
