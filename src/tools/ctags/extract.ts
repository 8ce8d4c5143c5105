import { posix } from 'node:path'
import { z } from 'zod'
import type { Listed } from '../../model/definition.js'
import { Unmeasured } from '../../model/errors.js'
import { own } from '../../model/order.js'
import { probe } from '../../references/toolchain.js'
import type { RunContext } from '../../system/context.js'
import { jsonLines } from '../command/json-lines.js'
import { extractByProgram } from '../command/program.js'
import { refuseMissingPath } from '../missing-path.js'
import type { ExtractionJob, Listing } from '../population.js'
import { kindOfTag } from './kinds.js'
import type { CtagsOptions } from './options.js'
import { spellingOfTag } from './spelling.js'

const INSTALL =
  'install Universal Ctags (no other ctags will do): apt-get install universal-ctags, or brew install universal-ctags'

// `--options=NONE` must come first. It keeps a .ctags.d in the corpus from changing the result.
const ARGS = ['--options=NONE', '--sort=no', '--output-format=json', '--fields=+neKZlSa', '--extras=-p-{anonymous}', '-f', '-']

/** By language. Left to go by names, ctags reads `macros.rs` as RPM macros, a C header as C++, and `vector` as nothing. */
const PARSERS: Record<string, string> = {
  c: 'C',
  cpp: 'C++',
  csharp: 'C#',
  go: 'Go',
  java: 'Java',
  javascript: 'JavaScript',
  kotlin: 'Kotlin',
  lua: 'Lua',
  php: 'PHP',
  python: 'Python',
  ruby: 'Ruby',
  rust: 'Rust',
  typescript: 'TypeScript',
}
const CHOOSES_PARSER = /^--(lang|map-|options)/

// These references count a declaration as they do a definition.
const WITH_PROTOTYPES = ['c', 'cpp', 'objc']
const PROTOTYPE_ARGS = ['--kinds-C=+p', '--kinds-C++=+p']

// It gives each file that it has a parser for a tag of this kind, even one that defines nothing.
const FILE_KIND = 'file'
const FILE_TAGS = '--extras=+f'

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
  signature: z.string().optional(),
  access: z.string().optional(),
})

export async function extractByCtags(options: CtagsOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const command = await findCtags(options.command, job.context)
  const read = (stdout: string) =>
    jsonLines(stdout, tagSchema, command).flatMap((tag) => {
      const definition = definitionOf(tag, job.reference.kinds)
      return definition ? [{ file: tag.path, definition }] : []
    })
  const prototypes = WITH_PROTOTYPES.includes(job.reference.language) ? PROTOTYPE_ARGS : []
  const given = options.args ?? []
  const parser = given.some((each) => CHOOSES_PARSER.test(each)) ? undefined : own(PARSERS, job.reference.language)
  const args = [...ARGS, ...(parser ? [`--language-force=${parser}`] : []), ...prototypes, ...given, FILE_TAGS]
  const listings = await extractByProgram({ command, args, timeout: options.timeout, read }, job)
  return new Map([...listings].map(([path, listing]) => [path, withoutFileTag(path, listing)]))
}

function definitionOf(tag: z.infer<typeof tagSchema>, knownKinds: readonly string[]): Listed | undefined {
  if (tag.kind === FILE_KIND) return { name: tag.path, toolKind: FILE_KIND }
  const spelled = tag.name && spellingOfTag(tag.language, nameOf(tag.name, tag), tag.scope)
  if (!spelled) return undefined
  return {
    ...spelled,
    kind: kindOfTag(tag, knownKinds),
    toolKind: tag.kind,
    line: tag.line,
    endLine: tag.end,
    parameters: tag.signature,
    visibility: tag.access ?? unwrittenAccess(tag),
    // Its `access` is that of a member.
    ...(!tag.access && !tag.scope && { visibilityUnknown: true }),
  }
}

// For PHP it passes on only a modifier that is written, and none of a constant's.
function unwrittenAccess({ language, kind, scopeKind = '' }: z.infer<typeof tagSchema>): string | undefined {
  return language === 'PHP' && kind !== 'define' && ['class', 'interface', 'trait'].includes(scopeKind) ? 'public' : undefined
}

function withoutFileTag(path: string, listing: Listing): Listing {
  if (!('definitions' in listing)) return listing
  const tags = listing.definitions as Listed[]
  if (tags.length > 0) return { definitions: tags.filter(({ toolKind }) => toolKind !== FILE_KIND) }
  const extension = posix.extname(path)
  return { unread: extension ? `ctags reads no ${extension} files` : 'ctags cannot tell the language of files with no extension' }
}

function nameOf(name: string, { language, kind }: { language: string; kind: string }): string {
  if (language === 'Markdown') return name.replace(/\s+/g, ' ')
  // A stylesheet's tag is a whole selector, such as `.card > .title:hover`. Its last class, id or placeholder is the name.
  const sigil = /^S?CSS$/.test(language) && own({ class: '.', id: '#', placeholder: '%' }, kind)
  const simple = sigil && name.match(/[.#%](?:[-\w\P{ASCII}]|\\.)+/gu)?.findLast((each) => each.startsWith(sigil))
  return simple ? simple.slice(1).replace(/\\(.)/g, '$1') : name
}

async function findCtags(named: string | undefined, context: RunContext): Promise<string> {
  if (named) refuseMissingPath(named, context.root)
  const commands = named ? [named] : ['ctags', 'ctags-universal', 'uctags']
  const { command, output } = await probe(
    { commands, args: ['--version'], version: /^Universal Ctags ([\w.]+)/, install: INSTALL },
    context,
  )
  if (!output.includes('+json')) throw new Unmeasured(`${command} was built without JSON output: ${INSTALL}`)
  return command
}
