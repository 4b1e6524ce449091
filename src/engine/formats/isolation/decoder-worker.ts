import { parentPort, workerData } from 'node:worker_threads'
import { InputError } from '../../../core/job/input-error.ts'
import type { DecoderReply, DecoderRequest } from './run-isolated.ts'

// Each loads its library only when it is asked for.
const DECODERS: Record<DecoderRequest['name'], () => Promise<(input: never) => Promise<unknown>>> = {
  minc2: async () => (await import('../minc/decode-minc2.ts')).decodeMinc2,
  itkHdf5: async () => (await import('../transforms/decode-itk-hdf5.ts')).decodeItkHdf5,
  dicomPixels: async () => (await import('../dicom/decode-pixels.ts')).decodePixels,
}

const { name, input } = workerData as DecoderRequest
const decode = await DECODERS[name]()
const reply: DecoderReply = await decode(input as never).then(
  (result) => ({ result }),
  (error: unknown) => ({ refusal: error instanceof InputError ? error.message : null }),
)
parentPort?.postMessage(reply)
