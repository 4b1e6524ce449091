import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { DEVICES } from '../../core/assessment/estimators.ts'
import { InputError } from '../../core/job/input-error.ts'
import { openOnnxRuntime, openTensorFlow } from './backends.ts'
import { openLanes } from './lanes.ts'
import { loadTensorFlow, usesCuda } from './load-tensorflow.ts'
import type { Model } from './onnx-model.ts'
import type { Session } from './onnx-session.ts'

export type DeviceChoice = (typeof DEVICES)[number]

export interface Device {
  readonly name: string
  /** A CPU that poses as a GPU is slower than the CPU itself, so it is used only when asked for. */
  readonly kind: 'gpu' | 'software' | 'cpu'
  /** Throws, with the reason, when the device cannot be used. */
  readonly open: (model: Model, threads: number) => Promise<Session>
}

const cuda: Device = {
  name: 'CUDA GPU (TensorFlow)',
  kind: 'gpu',
  open: async (model) => {
    // Checked first, because TensorFlow is slow to load.
    const driver =
      process.platform === 'win32'
        ? [join(process.env.SystemRoot ?? '', 'System32', 'nvcuda.dll')]
        : ['/dev/nvidiactl', '/dev/dxg']
    if (!driver.some(existsSync)) throw new Error('There is no NVIDIA driver.')
    if (!usesCuda(loadTensorFlow())) {
      throw new Error("TensorFlow sees no GPU. It needs the package's own download, CUDA 11.2 and cuDNN 8.1.")
    }
    return openTensorFlow(model)
  },
}

const directMl: Device = {
  name: 'DirectML GPU (ONNX Runtime)',
  kind: 'gpu',
  open: async (model, threads) => {
    if (process.platform !== 'win32') throw new Error('It is part of Windows.')
    return openOnnxRuntime(model, 'dml', threads)
  },
}

const webGpu: Device = {
  name: 'WebGPU GPU (ONNX Runtime)',
  kind: 'gpu',
  open: async (model, threads) => {
    // ONNX Runtime doesn't say which adapter it took, so it is offered none that is software.
    if (process.platform === 'win32') throw new Error('On Windows DirectML is used, which refuses software adapters.')
    if (process.platform === 'linux') {
      const renderNodes = existsSync('/dev/dri') && readdirSync('/dev/dri').some((name) => name.startsWith('render'))
      if (!renderNodes && !existsSync('/dev/nvidiactl')) throw new Error('There is no graphics device.')
      process.env.VK_LOADER_DRIVERS_DISABLE ??= '*lvp*,*swiftshader*'
    }
    return openOnnxRuntime(model, 'webgpu', threads)
  },
}

const softwareWebGpu: Device = {
  name: 'WebGPU on a software adapter (ONNX Runtime)',
  kind: 'software',
  open: (model, threads) => openOnnxRuntime(model, 'webgpu', threads),
}

const cpu: Device = {
  name: 'CPU (ONNX Runtime)',
  kind: 'cpu',
  open: (model, threads) =>
    'patches' in model.network.inputs ? openLanes(model, threads) : openOnnxRuntime(model, 'cpu', threads),
}

/** Best first. */
export function devices(): Device[] {
  const vulkanDrivers = process.env.VK_DRIVER_FILES ?? process.env.VK_ICD_FILENAMES ?? ''
  return [cuda, directMl, /lvp|swiftshader/i.test(vulkanDrivers) ? softwareWebGpu : webGpu, cpu]
}

const KINDS: Record<DeviceChoice, Device['kind'][]> = { auto: ['gpu', 'cpu'], cpu: ['cpu'], gpu: ['gpu', 'software'] }

/** Does the work on the best device that the choice allows and that can do it, and says which that was. */
export async function withModel<Result>(
  model: Model,
  { device: choice = 'auto', threads }: { device?: DeviceChoice; threads: number },
  work: (run: Session['run'], kind: Device['kind']) => Promise<Result>,
): Promise<{ result: Result; device: string }> {
  const reasons: string[] = []
  for (const device of devices().filter(({ kind }) => KINDS[choice].includes(kind))) {
    let session: Session | undefined
    try {
      session = await device.open(model, threads)
      return { result: await work(session.run, device.kind), device: device.name }
    } catch (error) {
      // A GPU may open and then run out of memory, but any other fault would only come again.
      const hopeless = device.kind === 'cpu' || error instanceof InputError || (error as Error).name === 'AbortError'
      if (session && hopeless) throw error
      reasons.push(`- ${device.name}: ${(error as Error).message}`)
    } finally {
      await session?.close()
    }
  }
  const cure = choice === 'gpu' ? 'Use --device auto or cpu.' : 'Install Shiftscope again.'
  throw new InputError(`No device can run the network. ${cure}\n${reasons.join('\n')}`)
}
