import { chain, scaling, translation } from '../geometry/affine.ts'
import { spacingMm, voxelCount } from '../geometry/grid.ts'
import { perAxis } from '../geometry/vec3.ts'
import { Evidence, type ErrorMap } from './assessment.ts'
import { blankMap, SCALAR_LAYERS } from './error-map.ts'
import { meanOver } from './map-mean.ts'

/** 33 voxels at 0.5 mm. */
export const PATCH_MM = 16.5
/** A patch with less of the sweep than this only grazes it. */
const LEAST_SWEEP_SHARE = 0.1

/** Tiles a map with patches. Each takes the commonest evidence of the sweep within it, and the means of its numbers. */
export function patchMeans(map: ErrorMap): ErrorMap {
  const width = perAxis((axis) => PATCH_MM / spacingMm(map)[axis])
  const size = perAxis((axis) => Math.ceil(map.size[axis] / width[axis]))
  const first = perAxis((axis) => (map.size[axis] - 1 - (size[axis] - 1) * width[axis]) / 2)
  const grid = { size, voxelToRas: chain(scaling(width), translation(first), map.voxelToRas) }
  const [xs, ys, zs] = map.size.map((count, axis) =>
    Int32Array.from({ length: count }, (_, voxel) => Math.round((voxel - first[axis]) / width[axis])),
  )

  const members = Array.from({ length: voxelCount(grid) }, () => Object.values(Evidence).map((): number[] => []))
  for (let k = 0, index = 0; k < zs.length; k++) {
    for (let j = 0; j < ys.length; j++) {
      for (let i = 0; i < xs.length; i++, index++) {
        if (map.evidence[index] !== Evidence.outsideSweep)
          members[xs[i] + size[0] * (ys[j] + size[1] * zs[k])][map.evidence[index]].push(index)
      }
    }
  }

  const patches = blankMap(grid, new Uint8Array(members.length), map.vectorMm !== null)
  members.forEach((byEvidence, patch) => {
    const counts = byEvidence.map((voxels) => voxels.length)
    if (counts.reduce((sum, count) => sum + count) < LEAST_SWEEP_SHARE * width[0] * width[1] * width[2]) return
    patches.evidence[patch] = counts.indexOf(Math.max(...counts))
    if (patches.evidence[patch] !== Evidence.supported) return
    const mean = meanOver(map, byEvidence[Evidence.supported])
    for (const layer of SCALAR_LAYERS) patches[layer][patch] = mean[layer]
    if (mean.vectorMm) patches.vectorMm?.set(mean.vectorMm, 3 * patch)
  })
  return { ...patches, modelErrorMm: map.modelErrorMm }
}
