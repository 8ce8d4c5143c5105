import { z } from 'zod'
import { diskPath } from '../../corpus/load.js'
import type { Listed } from '../../model/definition.js'
import { validate } from '../../model/validate.js'
import { OutOfTime } from '../../system/deadline.js'
import { referenceKind } from '../kinds.js'
import { attempt, withWorkspace } from '../per-repo/repo.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import { languageServer } from './client.js'
import type { LspSymbolsOptions } from './symbols.js'

/** The protocol's SymbolKind, from 1. */
const KINDS = (
  'file module namespace package class method property field constructor enum interface function variable constant ' +
  'string number boolean array object key null enumMember struct event operator typeParameter'
).split(' ')

const CAPABILITIES = {
  documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: KINDS.map((_, index) => index + 1) } },
}

const positionSchema = z.object({ line: z.int().nonnegative(), character: z.number().nullish() })
const rangeSchema = z.object({ start: positionSchema, end: positionSchema.nullish() })

// DocumentSymbol has `range`, `selectionRange` and `children`. SymbolInformation has `location` and `containerName`.
const symbolSchema = z.object({
  name: z.string(),
  kind: z.int(),
  range: rangeSchema.nullish(),
  selectionRange: rangeSchema.nullish(),
  location: z.object({ range: rangeSchema.nullish() }).nullish(),
  containerName: z.string().nullish(),
  get children() {
    return z.array(symbolSchema).nullish()
  },
})

const answerSchema = z.array(symbolSchema, 'expected an array of symbols')

type LspSymbol = z.infer<typeof symbolSchema>

export function extractByServer(options: LspSymbolsOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const { source, reference } = job
  const kindOf = (kind: string, ownerKind: string | undefined) => referenceKind(kind, ownerKind, reference.kinds) ?? kind
  return withWorkspace(source, job.context, job.arm, async (workspace) => {
    const { context } = workspace
    const server = languageServer(options, workspace, { capabilities: CAPABILITIES })
    const listings = new Map<string, Listing>()
    const budget = timeoutBudget()
    try {
      for await (const file of job.files) {
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        const ask = () =>
          server
            .withDocument(diskPath(source, file), ({ uri }) =>
              server.request('textDocument/documentSymbol', { textDocument: { uri } }),
            )
            .catch((error) => {
              if (error instanceof OutOfTime) budget.spend()
              throw error
            })
        const result = budget.refusal() ?? (await attempt(ask, context))
        const subject = `The answer of ${options.command} for ${file.path}`
        listings.set(
          file.path,
          'error' in result ? result : { definitions: flatten(validate(answerSchema, result.answer ?? [], subject), kindOf) },
        )
      }
      return listings
    } finally {
      server.close()
    }
  })
}

function flatten(symbols: LspSymbol[], kindOf: (kind: string, ownerKind: string | undefined) => string): Listed[] {
  const kindName = ({ kind }: LspSymbol) => KINDS[kind - 1] ?? `kind ${kind}`
  const containers = new Map(symbols.toReversed().map((symbol) => [symbol.name, symbol]))
  const visit = (symbol: LspSymbol, parent?: LspSymbol): Listed[] => {
    const owner = parent?.name ?? (symbol.containerName || undefined)
    const container = parent ?? containers.get(owner ?? '')
    const range = symbol.selectionRange ?? symbol.location?.range
    const kind = kindOf(kindName(symbol), container && kindName(container))
    const lines = { line: range && range.start.line + 1, endLine: lastLine(symbol.range ?? symbol.location?.range) }
    const self = symbol.name ? [{ name: symbol.name, kind, toolKind: kindName(symbol), owner, ...lines }] : []
    return [...self, ...(symbol.children ?? []).flatMap((child) => visit(child, symbol))]
  }
  return symbols.flatMap((symbol) => visit(symbol))
}

// A range's end is exclusive, so one at the start of a line holds nothing of that line.
function lastLine(range: LspSymbol['range']): number | undefined {
  if (!range?.end) return undefined
  const { start, end } = range
  return end.character === 0 && end.line > start.line ? end.line : end.line + 1
}
