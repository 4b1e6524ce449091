import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import util from 'node:util'
import type * as Core from '@tensorflow/tfjs-core'
import envPaths from 'env-paths'
import { InputError } from '../../core/job/input-error.ts'

export type TensorFlow = typeof Core

export const TENSORFLOW_PACKAGE = '@tensorflow/tfjs-node-gpu'
export const TENSORFLOW_VERSION = '4.22.0'
const CURE = 'Run "shiftscope setup-tensorflow" once.'

const require = createRequire(import.meta.url)

/** Where `setup-tensorflow` installs. It is outside the package, so that it outlives an update. */
export function tensorFlowFolder(): string {
  const { cache } = envPaths('shiftscope', { suffix: '' })
  return resolve(process.env.SHIFTSCOPE_CACHE || cache, `tensorflow-${TENSORFLOW_VERSION}`)
}

/** The copy that was set up, else one that was installed beside Shiftscope. */
export function findTensorFlow(): string | null {
  try {
    return require.resolve(TENSORFLOW_PACKAGE, { paths: [tensorFlowFolder(), import.meta.dirname] })
  } catch {
    return null
  }
}

export function loadTensorFlow(): TensorFlow {
  const path = findTensorFlow()
  if (!path) throw new InputError(`TensorFlow (${TENSORFLOW_PACKAGE}) is not installed. ${CURE}`)
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3'
  // Reuses memory. Asking the system for each tensor's takes two fifths of a training step.
  process.env.TF_CPU_ALLOCATOR_USE_BFC ??= 'true'
  // Node 23 removed these, and the package still calls them (tensorflow/tfjs#8609).
  Object.assign(util, { isArray: Array.isArray, isNullOrUndefined: (value: unknown) => (value ?? null) === null })
  try {
    return require(path) as TensorFlow
  } catch (error) {
    const [cause] = (error as Error).message.split('\n')
    throw new InputError(`TensorFlow (${TENSORFLOW_PACKAGE}) does not load: ${cause} ${CURE}`)
  }
}

export const usesCuda = (tf: TensorFlow): boolean => Reflect.get(tf.backend(), 'isUsingGpuDevice') === true
