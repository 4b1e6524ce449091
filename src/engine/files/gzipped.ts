import { pipeline, Readable } from 'node:stream'
import { constants, createGzip } from 'node:zlib'

/** The fastest level: on images, the default takes several times as long to save a few per cent. */
export async function* gzipped(parts: Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  // Errors reach the reader through the stream.
  yield* pipeline(Readable.from(parts), createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 2 ** 20 }), () => {})
}
