import { sharedArray } from '../../compute/compute.ts'
import { applyToPoint, chain, IDENTITY, invertAffine, rotation, translation } from '../../geometry/affine.ts'
import { gridCentre, voxelCount, type Grid } from '../../geometry/grid.ts'
import { affineTransform, chainTransforms, pointMapper, type Transform } from '../../geometry/transform.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { Volume } from '../../geometry/volume.ts'
import { checkpoint, type Job } from '../../job/job.ts'
import type { LandmarkPair } from '../../landmarks/landmarks.ts'
import { seededRandom } from '../../numeric/random.ts'
import { centredGrid, gridHolding } from '../grids.ts'
import { emptyLayers, type Layers } from '../layers.ts'
import { noiseKey, noiseLattice } from '../noise.ts'
import type { Scene } from './beam-tracer.ts'
import { planBrainShift, type Bump, type ShiftOptions } from './brain-shift.ts'
import { placeLandmarks } from './place-landmarks.ts'
import { fanOutline, type Craniotomy } from './probe.ts'
import type { Scanner } from './scanner.ts'
import { scanConvertTask, traceBeamsTask } from './sweep.task.ts'

export interface SweepPlan {
  readonly seed: number
  readonly craniotomy: Craniotomy
  /** Roughly the way that the probe is moved, in the MRI. */
  readonly travel: Vec3
  readonly scanner: Scanner
  readonly shift: ShiftOptions
  readonly spacingMm: number
  /** The rotation vector that turns the voxel axes away from the probe's. */
  readonly gridTurn: Vec3
  /** Unless given, the grid just holds the sweep. */
  readonly size?: Vec3
  /** The deep end of a resection, in the MRI. */
  readonly cavity?: Ball
  /** Gives `Scene.acoustics` over a grid in the MRI's frame. */
  readonly acousticsOn: (grid: Grid) => Promise<Layers>
  readonly acousticsSpacingMm: number
}

export interface Ball {
  readonly centre: Vec3
  readonly radiusMm: number
}

export interface SimulatedSweep {
  readonly us: Volume<Float32Array>
  /** Exact: each `mri` is its `us` through `trueUsToMri`. */
  readonly landmarks: LandmarkPair[]
  readonly trueUsToMri: Transform
  /** These two are in the ultrasound's frame. A narrower corridor joins the cavity to the probe. */
  readonly localDeformations: readonly Bump[]
  readonly cavity: Ball | null
}

/** The beam cannot resolve finer than this, whatever the voxels. */
const FINEST_BEAM_MM = 0.3

export async function simulateSweep(plan: SweepPlan, job: Job): Promise<SimulatedSweep> {
  const { scanner, seed } = plan
  const random = seededRandom(seed, 'sweep')
  const shift = planBrainShift(plan.craniotomy, plan.travel, scanner, plan.shift, seededRandom(seed, 'shift'))
  const { probeToHead, probeToUs, trueUsToMri, localDeformations } = shift
  const probeToMri = chainTransforms(affineTransform(probeToUs), trueUsToMri)
  const toMri = pointMapper(probeToMri)
  const outline = fanOutline(scanner)

  checkpoint(job, 'Simulating the ultrasound', 0)
  const acoustics = await plan.acousticsOn(gridHolding(outline.map(toMri), plan.acousticsSpacingMm, 3, probeToHead))
  const cavity = plan.cavity && { ...plan.cavity, centre: applyToPoint(invertAffine(probeToHead), plan.cavity.centre) }
  const scene: Scene = {
    acoustics,
    probeToAcousticsVoxel: chainTransforms(probeToMri, affineTransform(invertAffine(acoustics.voxelToRas))),
    scanner,
    lattice: noiseLattice(random),
    cavity: cavity
      ? [
          [0, 0, 0, 0.6 * cavity.radiusMm],
          [...cavity.centre, cavity.radiusMm],
        ]
      : null,
  }

  checkpoint(job, 'Simulating the ultrasound', 0.35)
  const echoes = emptyLayers(beamGrid(scanner, Math.max(FINEST_BEAM_MM, plan.spacingMm)), 1)
  await job.compute.forEach(traceBeamsTask, echoes.size[2], { scene, echoes }, job.signal)

  checkpoint(job, 'Simulating the ultrasound', 0.7)
  const turn = rotation(plan.gridTurn)
  const snug = gridHolding(outline, plan.spacingMm, 0, turn)
  const inProbe = centredGrid(plan.size ?? snug.size, plan.spacingMm, chain(turn, translation(gridCentre(snug))))
  const voxels = sharedArray(Float32Array, voxelCount(inProbe))
  const scan = { echoes, scanner, lattice: scene.lattice, key: noiseKey(random), inProbe, voxels }
  await job.compute.forEach(scanConvertTask, inProbe.size[2], scan, job.signal)

  const us = { size: inProbe.size, voxelToRas: chain(inProbe.voxelToRas, probeToUs), voxels }
  return {
    us,
    landmarks: placeLandmarks(scene, us, probeToUs, trueUsToMri, random),
    trueUsToMri,
    localDeformations,
    cavity: cavity ? { ...cavity, centre: applyToPoint(probeToUs, cavity.centre) } : null,
  }
}

/** Range, line and frame. Half-way down, lines are about a step apart, and frames, being thicker, a little more. */
function beamGrid(scanner: Scanner, stepMm: number): Grid {
  const { depthMm, halfWidthMm, halfTravelMm, lineSlope, frameSlope } = scanner
  const count = (lengthMm: number): number => Math.ceil(lengthMm / stepMm) + 1
  return {
    size: [
      count(depthMm),
      count(2 * halfWidthMm + depthMm * lineSlope),
      count(0.7 * (2 * halfTravelMm + depthMm * frameSlope)),
    ],
    voxelToRas: IDENTITY,
  }
}
