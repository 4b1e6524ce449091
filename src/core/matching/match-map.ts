import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import { blankMap } from '../assessment/error-map.ts'
import { lowerLength, upperLength } from '../assessment/length-interval.ts'
import type { Workspace } from '../compute/workspace.ts'
import { rowMapper } from '../geometry/row-mapper.ts'
import { chainTransforms, IDENTITY_TRANSFORM, type Transform } from '../geometry/transform.ts'
import { imageVariances, LEAST_SUPPORT } from './calibration.ts'
import { fieldLattice, offsetsInRas, spreadCells } from './cell-field.ts'
import { emptyImage, warpImage } from './images.ts'
import type { Match } from './match.ts'
import { motionInRas, type Pair } from './pair.ts'

/** Takes a point of the ultrasound to where its anatomy lies in the MRI as registered now. */
export function errorTransform({ sweep }: Pair, { cells, local, motion }: Match): Transform {
  const offsets = local.map(({ offset }) => offset)
  return chainTransforms(offsetsInRas(sweep, cells, offsets), motionInRas(sweep, motion))
}

/** The sweep's signal, with `noMri` where `usToMri` takes it off the MRI's data. */
export function evidenceUnder({ sweep, mri }: Pair, usToMri: Transform, workspace: Workspace): Promise<Uint8Array> {
  return workspace.heap.scoped(async () => {
    const { voxels } = await warpImage(mri, sweep.grid, usToMri, workspace)
    const evidence = sweep.signal.slice()
    for (let at = 0; at < voxels.length; at++)
      if (evidence[at] === Evidence.supported && Number.isNaN(voxels[at])) evidence[at] = Evidence.noMri
    return evidence
  })
}

export async function unmatchedMap(pair: Pair, workspace: Workspace): Promise<ErrorMap> {
  const evidence = await evidenceUnder(pair, pair.usToMri, workspace)
  return blankMap(
    pair.sweep.grid,
    evidence.map((reason) => (reason === Evidence.supported ? Evidence.noMatch : reason)),
    true,
  )
}

export async function matchedMap(
  pair: Pair,
  match: Match,
  modelErrorMm: number,
  workspace: Workspace,
): Promise<ErrorMap> {
  const { grid } = pair.sweep
  const error = errorTransform(pair, match)
  const evidence = await evidenceUnder(pair, chainTransforms(error, pair.usToMri), workspace)
  const map = { ...blankMap(grid, evidence, true), modelErrorMm }
  const dense = async (values: number[]): Promise<Float32Array> => {
    const field = emptyImage(fieldLattice(match.cells), workspace)
    field.voxels.set(
      spreadCells(
        match.cells,
        values.map((value) => [value]),
      ),
    )
    return (await warpImage(field, grid, IDENTITY_TRANSFORM, workspace)).voxels
  }
  await workspace.heap.scoped(async () => {
    fillMap(map, error, await dense(match.local.map(({ support }) => support)), await dense(imageVariances(match)))
  })
  return map
}

function fillMap(map: ErrorMap, error: Transform, support: Float32Array, variance: Float32Array): void {
  const [nx, ny, nz] = map.size
  const [movedRow, ownRow] = [rowMapper(map, error), rowMapper(map, IDENTITY_TRANSFORM)]
  const vectors = map.vectorMm!
  const modelVariance = map.modelErrorMm! ** 2
  for (let row = 0; row < ny * nz; row++) {
    if (!map.evidence.subarray(row * nx, (row + 1) * nx).includes(Evidence.supported)) continue
    const moved = movedRow(row % ny, Math.floor(row / ny))
    const own = ownRow(row % ny, Math.floor(row / ny))
    for (let i = 0, at = row * nx; i < nx; i++, at++) {
      if (map.evidence[at] !== Evidence.supported) continue
      if (!(support[at] >= LEAST_SUPPORT)) {
        map.evidence[at] = Evidence.noMatch
        continue
      }
      let squared = 0
      for (let axis = 0; axis < 3; axis++)
        squared += (vectors[3 * at + axis] = moved[3 * i + axis] - own[3 * i + axis]) ** 2
      const lengthMm = Math.sqrt(squared)
      const sigmaMm = Math.sqrt(modelVariance + variance[at])
      map.errorMm[at] = lengthMm
      map.uncertaintyMm[at] = sigmaMm
      map.lowerMm[at] = lowerLength(lengthMm, sigmaMm)
      map.upperMm[at] = upperLength(lengthMm, sigmaMm)
    }
  }
}
