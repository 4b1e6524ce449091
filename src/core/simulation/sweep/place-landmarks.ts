import { applyToPoint, determinant, fromColumns, invertAffine, type Affine } from '../../geometry/affine.ts'
import { spacingMm } from '../../geometry/grid.ts'
import { pointMapper, type Transform } from '../../geometry/transform.ts'
import { add, distance, perAxis, scale, type Vec3 } from '../../geometry/vec3.ts'
import { sampleLinear, type Volume } from '../../geometry/volume.ts'
import type { LandmarkPair } from '../../landmarks/landmarks.ts'
import type { Random } from '../../numeric/random.ts'
import { tube } from '../head/shapes.ts'
import { sampleLayers } from '../layers.ts'
import type { Scene } from './beam-tracer.ts'
import { beamPoint } from './probe.ts'

const LANDMARKS = 15
const CANDIDATES = 4000
const SHORTLIST = 250
const APART_MM = 8
const CLEAR_OF_BONE_MM = 7

const stepped = (from: Vec3, axis: number, by: number): Vec3 => perAxis((a) => from[a] + (a === axis ? by : 0))

/** Picks what a rater would: bends, forks and ends of structures that both images show, spread over the sweep. */
export function placeLandmarks(
  scene: Scene,
  us: Volume,
  probeToUs: Affine,
  trueUsToMri: Transform,
  random: Random,
): LandmarkPair[] {
  const { scanner, acoustics, cavity } = scene
  const toAcoustics = pointMapper(scene.probeToAcousticsVoxel)
  const rasToUsVoxel = invertAffine(us.voxelToRas)
  const tissue = new Float64Array(3)
  const structure = (voxel: Vec3): number => {
    sampleLayers(acoustics, ...voxel, tissue)
    return tissue[1] + 0.05 * tissue[0]
  }
  const clearance = CLEAR_OF_BONE_MM / spacingMm(acoustics)[0]
  const clearOfBone = (voxel: Vec3): boolean =>
    [0, 1, 2].every((axis) =>
      [-clearance, clearance].every((by) => {
        sampleLayers(acoustics, ...stepped(voxel, axis, by), tissue)
        return tissue[2] < 0.1
      }),
    )
  const shortlist = Array.from({ length: CANDIDATES }, () =>
    beamPoint(scanner, random.uniform(-0.8, 0.8), random.uniform(-0.8, 0.8), random.uniform(7, 0.88 * scanner.depthMm)),
  )
    .filter((point) => !cavity || tube(...point, cavity) < -5)
    .map((point) => {
      const [ras, voxel] = [applyToPoint(probeToUs, point), toAcoustics(point)]
      return { ras, voxel, score: structure(voxel) * sampleLinear(us, ...applyToPoint(rasToUsVoxel, ras)) }
    })
    .filter(({ voxel }) => clearOfBone(voxel))
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST)
    .map(({ ras, voxel, score }) => ({ ras, score: score * cornerness(structure, voxel) }))
    .sort((a, b) => b.score - a.score)

  const chosen: Vec3[] = []
  for (const apartMm of [APART_MM, APART_MM / 2]) {
    for (const { ras } of shortlist) {
      if (chosen.length < LANDMARKS && chosen.every((other) => distance(other, ras) > apartMm)) chosen.push(ras)
    }
  }
  const toMri = pointMapper(trueUsToMri)
  return chosen.map((ras, n) => ({ label: `${n + 1}`, us: ras, mri: toMri(ras) }))
}

/** From the structure tensor: large only where a point is pinned down along all three axes. */
function cornerness(value: (voxel: Vec3) => number, centre: Vec3): number {
  let rows: Vec3[] = [0, 1, 2].map(() => [0, 0, 0])
  for (let n = 0; n < 27; n++) {
    const at = perAxis((axis) => centre[axis] + 2 * ((Math.floor(n / 3 ** axis) % 3) - 1))
    const gradient = perAxis((axis) => value(stepped(at, axis, 1)) - value(stepped(at, axis, -1)))
    rows = rows.map((row, axis) => add(row, scale(gradient, gradient[axis])))
  }
  return Math.cbrt(determinant(fromColumns(rows[0], rows[1], rows[2], [0, 0, 0])))
}
