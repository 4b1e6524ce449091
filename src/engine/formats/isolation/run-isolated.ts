import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { InputError } from '../../../core/job/input-error.ts'
import type { decodePixels } from '../dicom/decode-pixels.ts'
import type { decodeMinc2 } from '../minc/decode-minc2.ts'
import type { decodeItkHdf5 } from '../transforms/decode-itk-hdf5.ts'

interface Decoders {
  minc2: typeof decodeMinc2
  itkHdf5: typeof decodeItkHdf5
  dicomPixels: typeof decodePixels
}

export interface DecoderRequest {
  readonly name: keyof Decoders
  readonly input: unknown
}

/** A null refusal is a failure inside the library. */
export type DecoderReply = { readonly result: unknown } | { readonly refusal: string | null }

const DAMAGED = 'The file is damaged, or uses a variant of its format that cannot be decoded. Export it again.'
const PATIENCE_MS = 30_000
/** Hundreds of times slower than any of the decoders. */
const SLOWEST_BYTES_PER_MS = 50

/**
 * Runs a compiled C library in a thread of its own. On a damaged file such a library may abort, print or loop for
 * ever, and its memory never shrinks: all of that ends with the thread. `bytes` is the size of the input.
 */
export async function runIsolated<Name extends keyof Decoders>(
  name: Name,
  input: Parameters<Decoders[Name]>[0],
  bytes: number,
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Decoders[Name]>>> {
  const script = createRequire(import.meta.url).resolve('#decoder-worker')
  const worker = new Worker(script, { workerData: { name, input }, execArgv: [], stdout: true, stderr: true })
  const watchdog = setTimeout(
    () => worker.emit('message', { refusal: null }),
    PATIENCE_MS + bytes / SLOWEST_BYTES_PER_MS,
  )
  worker.once('exit', () => worker.emit('message', { refusal: null }))
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [DecoderReply]
    if ('refusal' in reply) throw new InputError(reply.refusal ?? DAMAGED)
    return reply.result as Awaited<ReturnType<Decoders[Name]>>
  } finally {
    clearTimeout(watchdog)
    await worker.terminate()
  }
}
