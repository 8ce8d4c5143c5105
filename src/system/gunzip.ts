import { createReadStream } from 'node:fs'
import { Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'

const CHUNK_BYTES = 1024 * 1024

/** A file's bytes as they are read, unzipped if it is gzip. Its name is not consulted. */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })
  try {
    const chunks: AsyncIterator<Buffer> = file[Symbol.asyncIterator]()
    const first = await chunks.next()
    if (first.done) return
    const all = (async function* () {
      yield first.value
      yield* { [Symbol.asyncIterator]: () => chunks }
    })()
    if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) return yield* all
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES })
    yield* Readable.from(all, { objectMode: false })
      .on('error', (error) => gunzip.destroy(error))
      .pipe(gunzip)
  } finally {
    file.destroy()
  }
}
