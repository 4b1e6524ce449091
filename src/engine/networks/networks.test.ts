import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dense } from '../../core/networks/layers.ts'
import { modelCardSchema } from '../../core/networks/model-card.ts'
import { filledTensor, initialWeights } from '../../core/networks/network.ts'
import { openOnnxRuntime, openTensorFlow } from './backends.ts'
import { withModel } from './devices.ts'
import { diagnose } from './doctor.ts'
import { openLanes } from './lanes.ts'
import { readModel, writeModel } from './model-file.ts'
import { encodeOnnx } from './onnx-model.ts'

afterEach(() => vi.unstubAllEnvs())

const network = {
  inputs: { x: ['rows', 3], stack: [2, 4, 5] },
  outputs: { y: [2, 'rows', 5] },
  forward: (ops, { x, stack }) => {
    const positive = ops.softplus(dense(ops, 'layer', x, { from: 3, to: 4 }))
    const mixed = ops.divide(ops.subtract(ops.log(positive), ops.scalar(0.5)), positive)
    return { y: ops.matMul(mixed, stack) }
  },
}
const model = { network, weights: initialWeights(network, 1) }
const inputs = { x: filledTensor([6, 3], Math.sin), stack: filledTensor([2, 4, 5], Math.cos) }

describe('the two runtimes', () => {
  it('agree on every architecture', async () => {
    const { training, automatic } = await diagnose()
    expect(training.reason).toBeNull()
    expect(training.differenceMm).toBeLessThan(2e-5)
    expect(automatic).not.toBeNull()
  })

  it('agree on the operations that those leave out', async () => {
    const onnx = await (await openOnnxRuntime(model, 'cpu', 1)).run(inputs)
    const tensorFlow = await openTensorFlow(model).run(inputs)
    expect(onnx.y.shape).toEqual([2, 6, 5])
    expect([...onnx.y.values]).toEqual([...tensorFlow.y.values].map((value) => expect.closeTo(value, 4)))
  })
})

describe('lanes', () => {
  it("give each run its own answer, with one thread's bits", async () => {
    const [lanes, single] = [await openLanes(model, 3), await openOnnxRuntime(model, 'cpu', 1)]
    const runs = [1, 2, 3, 4, 5, 6, 7].map((rows) => ({ ...inputs, x: filledTensor([rows, 3], Math.sin) }))
    const answers = await Promise.all(runs.map(lanes.run)).finally(lanes.close)
    expect(answers).toEqual(await Promise.all(runs.map(single.run)))
  })

  it('fail every waiting run after a fault, and still close', async () => {
    const lanes = await openLanes(model, 1)
    const outcomes = await Promise.allSettled([inputs, {}, inputs].map(lanes.run)).finally(lanes.close)
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected'])
  })
})

const electron = dirname(process.env.SHIFTSCOPE_ELECTRON ?? '')
const swiftShader = join(electron, 'vk_swiftshader_icd.json')

describe('devices', () => {
  it.skipIf(process.platform !== 'linux' || !process.env.SHIFTSCOPE_ELECTRON)(
    "WebGPU gives the CPU's numbers on a software adapter, which is never taken automatically",
    () => {
      vi.stubEnv('VK_ICD_FILENAMES', swiftShader)
      vi.stubEnv('LD_LIBRARY_PATH', electron)
      const { inference, automatic } = runCli('doctor', '--json').json()
      const software = inference.find(({ name }) => name.includes('software adapter'))
      expect(software.reason).toBeNull()
      expect(software.differenceMm).toBeGreaterThan(0)
      expect(software.differenceMm).toBeLessThan(1e-4)
      expect(automatic).not.toContain('WebGPU')
    },
  )

  it('says which device ran', async () => {
    const { device } = await withModel(model, { device: 'cpu', threads: 1 }, (run) => run(inputs))
    expect(device).toBe('CPU (ONNX Runtime)')
  })

  it.skipIf(process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync))(
    'refuses a GPU that is not there, with the reasons',
    async () => {
      await expect(withModel(model, { device: 'gpu', threads: 1 }, (run) => run(inputs))).rejects.toThrow(
        /--device auto or cpu[^]*no NVIDIA driver[^]*no graphics device/,
      )
    },
  )
})

describe('setting TensorFlow up', () => {
  it('is named by the message when TensorFlow is missing', () => {
    vi.stubEnv('SHIFTSCOPE_CACHE', scratchFolder())
    expect(runCli('doctor').stdout).toMatch(/no +TensorFlow: .*not installed.*shiftscope setup-tensorflow/)
  })

  it.skipIf(process.platform !== 'linux')('tries the download, then conda-forge, and says why each failed', () => {
    const folder = scratchFolder()
    const programs = join(folder, 'bin')
    mkdirSync(programs)
    const program = (name, script) => writeFileSync(join(programs, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    program('npm', 'case "$*" in *ignore-scripts=false*) echo "Error: the download is out of reach" >&2; exit 1;; esac')
    program('micromamba', 'echo "Error: the channel is out of reach" >&2; exit 1')
    vi.stubEnv('SHIFTSCOPE_CACHE', folder)
    vi.stubEnv('PATH', programs)
    const { status, stderr } = runCli('setup-tensorflow')
    expect(status).toBe(2)
    expect(stderr).toMatch(/the download is out of reach\n- conda-forge's build/)
  })
})

describe('a model file', () => {
  const card = { version: 1, name: 'a', description: '', data: [], credit: [], seed: 1, command: '', accuracy: [] }
  const read = (path) => readModel(path, modelCardSchema, () => network)

  it('keeps its weights and its card', async () => {
    const folder = scratchFolder()
    await writeModel(join(folder, 'model.onnx'), { ...model, card })
    expect(await read(join(folder, 'model.onnx'))).toMatchObject({ card, weights: model.weights })
    expect(JSON.parse(readFileSync(join(folder, 'model.card.json'), 'utf8'))).toEqual(card)
  })

  const broken = { ...model.weights, 'layer.bias': filledTensor([4], () => NaN) }
  it.each([
    ['not an ONNX file', Buffer.from('some text, and no model')],
    ['no Shiftscope model card', encodeOnnx(model)],
    ['newer Shiftscope', encodeOnnx(model, JSON.stringify({ ...card, version: 2 }))],
    ['another kind of model', encodeOnnx(model, JSON.stringify({ version: 1 }))],
    ['"layer.bias" are missing or damaged', encodeOnnx({ network, weights: broken }, JSON.stringify(card))],
  ])('is refused with "%s"', async (cause, bytes) => {
    const path = join(scratchFolder(), 'model.onnx')
    writeFileSync(path, bytes)
    await expect(read(path)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(cause) })
  })
})
