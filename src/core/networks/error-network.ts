import type { ConfigOf, ErrorNetworkConfig } from './error-network-config.ts'
import { focalBlock, SPATIAL_AXES } from './focal-block.ts'
import { convolution, dense, layerNorm } from './layers.ts'
import type { Network, Ops } from './network.ts'
import { PATCH_VOXELS } from './patch-input.ts'
import { SCORE_FEATURES } from './score-features.ts'

/** Where an untrained network's answer starts. */
const TYPICAL_ERROR_MM = 3

/** One row of features for each patch. */
interface Features<T> {
  readonly rows: T
  readonly width: number
}

function focalPatches<T>(ops: Ops<T>, patches: T, config: ConfigOf<'focal-patches'>): Features<T> {
  let x = patches
  let width = 2
  config.channels.forEach((channels, stage) => {
    const stride = stage === 0 ? config.stemStride : 2
    x = convolution(ops, `stage${stage}.embed`, x, { from: width, to: channels, size: stride, stride })
    for (let block = 0; block < config.blocks; block++) {
      x = focalBlock(ops, `stage${stage}.block${block}`, x, { ...config, channels })
    }
    width = channels
  })
  return { rows: layerNorm(ops, 'norm', ops.rows(ops.mean(x, SPATIAL_AXES), width), width), width }
}

function baselineCnn<T>(ops: Ops<T>, patches: T, config: ConfigOf<'baseline-cnn'>): Features<T> {
  let x = patches
  let from = 2
  let side = PATCH_VOXELS
  config.channels.forEach((to, stage) => {
    x = ops.relu(convolution(ops, `stage${stage}.first`, x, { from, to, size: 3, stride: 1 }))
    x = ops.relu(convolution(ops, `stage${stage}.second`, x, { from: to, to, size: 3, stride: 1 }))
    x = ops.maxPool3d(x)
    from = to
    side = Math.floor((side - 4) / 2)
  })
  const width = from * side ** 3
  return { rows: ops.rows(x, width), width }
}

function focalScores<T>(
  ops: Ops<T>,
  { features, mask, cells }: Readonly<Record<string, T>>,
  config: ConfigOf<'focal-scores'>,
): Features<T> {
  const width = config.channels
  let x = dense(ops, 'embed', features, { from: SCORE_FEATURES, to: width })
  for (let block = 0; block < config.blocks; block++) x = focalBlock(ops, `block${block}`, x, { ...config, mask })
  return { rows: ops.takeRows(ops.rows(x, width), cells), width }
}

function backbone<T>(ops: Ops<T>, inputs: Readonly<Record<string, T>>, config: ErrorNetworkConfig): Features<T> {
  switch (config.architecture) {
    case 'focal-patches':
      return focalPatches(ops, inputs.patches, config)
    case 'baseline-cnn':
      return baselineCnn(ops, inputs.patches, config)
    case 'focal-scores':
      return focalScores(ops, inputs, config)
  }
}

const PATCH_INPUTS = { patches: ['batch', PATCH_VOXELS, PATCH_VOXELS, PATCH_VOXELS, 2] }
const SCORE_INPUTS = {
  features: ['batch', 'depth', 'height', 'width', SCORE_FEATURES],
  mask: ['batch', 'depth', 'height', 'width', 1],
  /** The cells to answer for, counted through the whole batch. */
  cells: ['answers'],
}

export const dropoutName = (layer: number): string => `dropout${layer}`

/** Dropout is only in the head, so all samples share one pass of the backbone. */
export function errorNetwork(config: ErrorNetworkConfig): Network {
  const masks = config.head.map(({ width }, layer) => [dropoutName(layer), ['samples', 'masks', width]])
  return {
    inputs: { ...(config.architecture === 'focal-scores' ? SCORE_INPUTS : PATCH_INPUTS), ...Object.fromEntries(masks) },
    outputs: { errorMm: ['samples', 'answers', 1] },
    forward: (ops, inputs) => {
      let { rows: x, width: from } = backbone(ops, inputs, config)
      const activate = config.architecture === 'baseline-cnn' ? ops.relu : ops.gelu
      config.head.forEach(({ width: to }, layer) => {
        x = ops.multiply(activate(dense(ops, `head${layer}`, x, { from, to })), inputs[dropoutName(layer)])
        from = to
      })
      return { errorMm: ops.softplus(dense(ops, 'error', x, { from, to: 1, gain: 0.3, bias: TYPICAL_ERROR_MM })) }
    },
  }
}
