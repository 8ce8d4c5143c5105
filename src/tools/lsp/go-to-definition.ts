import { statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { isRecallError, isUnmeasured, messageOf } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import { lineAt, lineStarts, NOWHERE, unitLocator } from '../../references/scip/positions.js'
import { readText } from '../../system/files/text.js'
import type { AnswerRecord } from '../answers/format.js'
import type { Question } from '../answers/live.js'
import type { Workspace } from '../per-repo/repo.js'
import { readyTool } from '../ready.js'
import { corpusPath } from '../tool-path.js'
import { languageServer } from './client.js'
import type { ServerOptions } from './options.js'

/** Links say where the name is. A plain location may cover the whole definition. */
const PURPOSE = { feature: 'definition', capabilities: { linkSupport: true }, needsProject: true }

/** Enough to keep a server busy, and few enough that waiting in line does not use up a request's time. */
const REQUESTS_AT_ONCE = 16

const positionSchema = z.object({ line: z.int().nonnegative(), character: z.int().nonnegative() })
const rangeSchema = z.object({ start: positionSchema, end: positionSchema })
const targetsSchema = z.array(
  z.union(
    [
      z.object({ uri: z.string(), range: rangeSchema }),
      z
        .object({ targetUri: z.string(), targetSelectionRange: rangeSchema })
        .transform((link) => ({ uri: link.targetUri, range: link.targetSelectionRange })),
    ],
    'expected a Location or a LocationLink',
  ),
)

type Position = z.infer<typeof positionSchema>
type Target = z.infer<typeof targetsSchema>[number]

/** Converts between a server's positions, where a BOM is nothing and a lone CR ends a line, and ours. */
interface Layout {
  toServer(offset: number): Position
  fromServer(position: Position): number
  place(offset: number): { line: number; column: number }
}

export async function* askServer(
  options: ServerOptions,
  questions: Iterable<Question>,
  workspace: Workspace,
): AsyncGenerator<AnswerRecord> {
  const { repo, source } = workspace
  const context = await readyTool(options, workspace.context, repo.arm)
  const server = languageServer(options, { ...workspace, context }, PURPOSE)
  const layouts = new Map<string, Layout | undefined>()
  const layoutOf = (path: string) => {
    if (!layouts.has(path)) layouts.set(path, readLayout(source.root, path) ?? readLayout(repo.root, path))
    return layouts.get(path)
  }
  try {
    for (const { path, offsets } of questions) {
      context.progress(`asking the server about ${path}`)
      const layout = layoutOf(path)
      if (!layout) continue
      yield { type: 'file', path }
      yield* await server.withDocument(path, async ({ uri }) => {
        const askAt = async (offset: number) => {
          const place = { path, ...layout.place(offset) }
          const answer = await server
            .request('textDocument/definition', { textDocument: { uri }, position: layout.toServer(offset) })
            .catch((error) => {
              throw isUnmeasured(error) || isRecallError(error) ? error : new Error(`${path}:${place.line}: ${messageOf(error)}`)
            })
          const targets = validate(
            targetsSchema,
            [answer ?? []].flat(),
            `The answer of ${options.command} at ${path}:${place.line}`,
          )
          return recordsOf(place, targets, repo.root, layoutOf)
        }
        const records: AnswerRecord[][] = []
        for (let from = 0; from < offsets.length; from += REQUESTS_AT_ONCE) {
          records.push(...(await Promise.all(offsets.slice(from, from + REQUESTS_AT_ONCE).map(askAt))))
        }
        return records.flat()
      })
    }
  } finally {
    server.close()
  }
}

function recordsOf(
  place: { path: string; line: number; column: number },
  targets: Target[],
  root: string,
  layoutOf: (path: string) => Layout | undefined,
): AnswerRecord[] {
  const modules: AnswerRecord[] = []
  const candidates = targets.map(({ uri, range: { start, end } }) => {
    const path = corpusPath(uri, root)
    const layout = layoutOf(path)
    // A target outside the source keeps its rank. Its path is this machine's, and a report must not hold that.
    if (!layout) return { path: `(outside)/${path.split('/').at(-1)}`, line: start.line + 1, column: start.character }
    // No name is empty or spans lines: this is the file itself.
    if (start.line === 0 && start.character === 0 && (end.line > 0 || end.character === 0)) {
      modules.push({ type: 'definition', path, line: 1, column: 0, name: path, kind: 'module' })
      return { path, line: 1, column: 0 }
    }
    const offset = layout.fromServer(start)
    return { path, ...(offset === NOWHERE ? { line: start.line + 1, column: start.character } : layout.place(offset)) }
  })
  return [...modules, { type: 'reference', ...place, candidates }]
}

function readLayout(root: string, path: string): Layout | undefined {
  if (isAbsolute(path) || path.startsWith('../')) return undefined
  // `path` may have been put in NFC, and the disk may not have.
  const absolutePath = [path, path.normalize('NFD')]
    .map((spelling) => join(root, spelling))
    .find((each) => statSync(each, { throwIfNoEntry: false })?.isFile())
  if (!absolutePath) return undefined
  const text = readText(absolutePath)
  const ours = lineStarts(text)
  const theirs = lineStarts(text, 'cr')
  if (text.startsWith('\uFEFF')) theirs[0] = 1
  return {
    toServer(offset) {
      const line = lineAt(theirs, offset)
      return { line, character: offset - (theirs[line] as number) }
    },
    fromServer: ({ line, character }) => unitLocator(theirs)(line, character),
    place(offset) {
      const line = lineAt(ours, offset)
      return { line: line + 1, column: offset - (ours[line] as number) }
    },
  }
}
