import { type FileHandle, open } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'

const CHUNK_BYTES = 1024 * 1024

/**
 * A file's bytes as they are read, unzipped if it is gzip. No call of zlib's also passes plain bytes through.
 * A chunk may be overwritten by the next one, so copy what must last: a read stream's new buffers take 37 MB more.
 */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = await open(path)
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
    const { bytesRead } = await file.read(buffer)
    const chunks = rest(file, buffer, bytesRead)
    if (bytesRead < 2 || buffer[0] !== 0x1f || buffer[1] !== 0x8b) return yield* chunks
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES })
    yield* Readable.from(copies(chunks), { objectMode: false })
      .on('error', (error) => gunzip.destroy(error))
      .pipe(gunzip)
  } finally {
    await file.close()
  }
}

async function* rest(file: FileHandle, buffer: Buffer, alreadyRead: number): AsyncGenerator<Buffer> {
  for (let size = alreadyRead; size > 0; size = (await file.read(buffer)).bytesRead) yield buffer.subarray(0, size)
}

async function* copies(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk)
}
