import { codeOf, messageOf, RecallError } from '../../model/errors.js'
import { plural } from '../../model/wording.js'
import { yieldToEventLoop } from '../../system/context.js'
import { chunksOf } from '../../system/files/gunzip.js'
import { decodeDocument, type ScipDocument, type SymbolInformation, textFields } from './document.js'
import { CutShort, fieldsOf } from './fields.js'
import { SymbolTable } from './symbol-table.js'
import { bytesTag, Cursor, Malformed } from './wire.js'

export interface IndexFile {
  path: string
  /** What messages call it. */
  name: string
}

export interface ScipIndex {
  name: string
  indexer: { name: string; version: string }
  /** A URL on the machine that made the index. It serves only to shorten absolute paths. */
  projectRoot: string
  documents: ScipDocument[]
  symbols: SymbolTable
}

const [METADATA, DOCUMENT] = [bytesTag(1), bytesTag(2)]
const AGAIN = 'Run the indexer again, and let it finish.'

/** Streams an index a document at a time. It keeps 20 bytes for each occurrence, and each symbol once. */
export async function readIndex(
  { path, name }: IndexFile,
  signal: AbortSignal,
  inform?: (about: SymbolInformation) => void,
): Promise<ScipIndex> {
  const documents: ScipDocument[] = []
  const symbols = new SymbolTable()
  let metadata: ReturnType<typeof decodeMetadata> | undefined
  let isEmpty = true
  try {
    for await (const { tag, bytes } of fieldsOf(refusingText(chunksOf(path), name))) {
      isEmpty = false
      if (tag === DOCUMENT) documents.push(decodeDocument(bytes, symbols, inform))
      else if (tag === METADATA) metadata ??= decodeMetadata(bytes)
      await yieldToEventLoop(signal)
    }
  } catch (error) {
    signal.throwIfAborted()
    throw explained(error, name, documents.length, metadata !== undefined)
  }
  if (documents.length === 0) throw new RecallError(`${name} is empty${isEmpty ? '' : ': it holds no documents'}. ${AGAIN}`)
  return { name, documents, symbols, ...(metadata ?? decodeMetadata(Buffer.alloc(0))) }
}

function decodeMetadata(bytes: Buffer): Pick<ScipIndex, 'indexer' | 'projectRoot'> {
  const cursor = new Cursor(bytes)
  let tool = new Map<number, string>()
  let projectRoot = ''
  while (cursor.at < bytes.length) {
    const tag = cursor.int(bytes.length)
    if (tag === bytesTag(2)) tool = textFields(cursor, cursor.fieldEnd(bytes.length))
    else if (tag === bytesTag(3)) projectRoot = cursor.text(bytes.length)
    else cursor.skip(tag, bytes.length)
  }
  return {
    indexer: { name: tool.get(1) || 'unnamed-indexer', version: tool.get(2)?.replace(/^v(?=\d)/, '') || '0' },
    projectRoot,
  }
}

async function* refusingText(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  let isFirst = true
  for await (const chunk of chunks) {
    const problem = isFirst && otherFormat(chunk.toString('utf8', 0, 1000))
    if (problem) throw new RecallError(`${name} is ${problem}`)
    isFirst = false
    yield chunk
  }
}

function otherFormat(head: string): string | undefined {
  if (head.startsWith('version https://git-lfs')) return 'a Git LFS pointer, not a SCIP index. Run `git lfs pull`.'
  if (!/^\s*[[{]\s*["{}\]]/.test(head)) return undefined
  return /"type"\s*:\s*"(vertex|edge)"/.test(head)
    ? 'LSIF, not SCIP. Index the project with a SCIP indexer.'
    : 'JSON, not a binary SCIP index. Give the file that the indexer wrote, usually index.scip.'
}

function explained(error: unknown, name: string, documents: number, hasMetadata: boolean): unknown {
  const code = codeOf(error)
  const where = `after ${plural(documents, 'whole document')}`
  if (code === 'Z_BUF_ERROR') return new RecallError(`${name} is cut short ${where}: its gzip stream has no end. ${AGAIN}`)
  if (code?.startsWith('Z_')) return new RecallError(`${name} is damaged: gzip says "${messageOf(error)}". ${AGAIN}`)
  if (code === 'ENOENT') return new RecallError(`${name} does not exist. Run the indexer, or correct the path.`)
  if (code) return new RecallError(`Cannot read ${name}: ${messageOf(error)}. Give the path of a SCIP index.`)
  if (!(error instanceof CutShort || error instanceof Malformed)) return error
  if (documents === 0 && !hasMetadata) {
    return new RecallError(`${name} is not a SCIP index, or is cut short at its very start: ${error.message}. ${AGAIN}`)
  }
  return new RecallError(`${name} is ${error instanceof CutShort ? 'cut short' : 'damaged'} ${where}: ${error.message}. ${AGAIN}`)
}
