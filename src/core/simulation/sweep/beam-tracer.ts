import { pointMapper, type PointMapper, type Transform } from '../../geometry/transform.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { tube } from '../head/shapes.ts'
import { sampleLayers, type Layers } from '../layers.ts'
import { ramp, smoothNoise } from '../noise.ts'
import { beamPoint } from './probe.ts'
import type { Scanner } from './scanner.ts'

export interface Scene {
  /** Three layers over the MRI: diffuse scatter (1 in healthy brain), thin reflectors (about 1 in a sulcus) and bone (0 to 1). */
  readonly acoustics: Layers
  readonly probeToAcousticsVoxel: Transform
  readonly scanner: Scanner
  readonly lattice: Float32Array
  /** A resection, as a tube in the probe's frame. */
  readonly cavity: readonly (readonly number[])[] | null
}

/** The deformation is smooth, so it is evaluated only at every so many samples. */
const SAMPLES_PER_KNOT = 6
/** Within this range of the probe the skull has been removed. */
const CRANIOTOMY_MM = 9
/** Sulci are told from their surroundings this far before and behind them. */
const RIDGE_MM = 1

/** Follows beams through the tissue, and gives the mean echo along each, before speckle. */
export class BeamTracer {
  private readonly toVoxel: PointMapper
  private readonly tissue = new Float64Array(3)
  private readonly scatter: Float64Array
  private readonly reflection: Float64Array
  private readonly bone: Float64Array
  private readonly stepMm: number

  constructor(
    private readonly scene: Scene,
    private readonly samples: number,
  ) {
    this.toVoxel = pointMapper(scene.probeToAcousticsVoxel)
    this.scatter = new Float64Array(samples)
    this.reflection = new Float64Array(samples)
    this.bone = new Float64Array(samples)
    this.stepMm = scene.scanner.depthMm / (samples - 1)
  }

  trace(line: number, frame: number, echoes: Float32Array): void {
    this.sampleTissue(line, frame)
    this.addWhatTheMriLacks(line, frame)
    const { scatter, reflection, bone, samples, stepMm } = this
    const { scanner, lattice } = this.scene
    const reach = Math.round(RIDGE_MM / stepMm)
    const blocked = this.blocked(line, frame)
    const bandMm = 1.7 + 0.25 * smoothNoise(lattice, 10, 3 * line, 6 * frame, 0)
    let transmitted = 1 + 0.06 * smoothNoise(lattice, 11, 7 * line, 7 * frame, 0)
    for (let n = 0; n < samples; n++) {
      const rangeMm = n * stepMm
      const before = Math.max(0, n - reach)
      const behind = Math.min(samples - 1, n + reach)
      // A sheet that faces the beam is crossed quickly, and so stands out from its neighbours along the beam.
      const facing = Math.max(0, reflection[n] - 0.5 * (reflection[before] + reflection[behind]))
      const specular = scanner.sulcusEcho * (0.36 * reflection[n] + 0.8 * facing)
      const skull = 7 * Math.max(0, bone[behind] - bone[before])
      const band = rangeMm < 3 ? (3.6 + 3 * blocked) * ramp(rangeMm, bandMm + 0.5, bandMm - 0.5) : 0
      echoes[n] = transmitted * (scatter[n] + specular + skull) + band
      // Fluid absorbs less than the scanner compensates for, so what lies behind it is brighter.
      const loss = scanner.attenuation + 0.004 * (Math.min(2, scatter[n]) - 1) + 0.45 * bone[n]
      transmitted *= 1 - stepMm * (loss + (rangeMm > 1.5 && rangeMm < 5 ? 0.55 * blocked : 0))
    }
  }

  private sampleTissue(line: number, frame: number): void {
    const { scene, samples, stepMm, tissue } = this
    const knot = (n: number): Vec3 => this.toVoxel(beamPoint(scene.scanner, line, frame, n * stepMm))
    let to = knot(0)
    let from = to
    for (let n = 0; n < samples; n++) {
      if (n % SAMPLES_PER_KNOT === 0) {
        from = to
        to = knot(n + SAMPLES_PER_KNOT)
      }
      const t = (n % SAMPLES_PER_KNOT) / SAMPLES_PER_KNOT
      const u = 1 - t
      sampleLayers(scene.acoustics, u * from[0] + t * to[0], u * from[1] + t * to[1], u * from[2] + t * to[2], tissue)
      this.scatter[n] = tissue[0]
      this.reflection[n] = tissue[1]
      this.bone[n] = tissue[2] * ramp(n * stepMm, CRANIOTOMY_MM, CRANIOTOMY_MM + 5)
    }
  }

  private addWhatTheMriLacks(line: number, frame: number): void {
    const { scatter, reflection, samples } = this
    const { scanner, lattice, cavity } = this.scene
    const face = beamPoint(scanner, line, frame, 0)
    const next = beamPoint(scanner, line, frame, this.stepMm)
    const silentBelow = 4 * scanner.dropout - 2
    for (let n = 0; n < samples; n++) {
      const x = face[0] + n * (next[0] - face[0])
      const y = face[1] + n * (next[1] - face[1])
      const z = n * next[2]
      // Oblique axes keep the noise lattice from showing.
      const u = 0.67 * x + 0.67 * y - 0.33 * z
      const v = 0.67 * z + 0.67 * y - 0.33 * x
      const w = 0.67 * x + 0.67 * z - 0.33 * y
      const patch = smoothNoise(lattice, 12, u / 11, v / 11, w / 11)
      const grain = smoothNoise(lattice, 13, 13 * line + 0.3 * patch, 9 * frame, (n * this.stepMm) / 0.9 + patch)
      if (reflection[n] > 0.02) {
        const heard = ramp(smoothNoise(lattice, 14, u / 8, v / 8, w / 8), silentBelow - 0.6, silentBelow + 0.6)
        reflection[n] *= heard * Math.max(0.2, 1 + 0.3 * grain)
      }
      // Small vessels show as short dashes across the beam, in clusters.
      const vessel = Math.max(0, grain - 1.55 + 0.45 * patch)
      const membrane = patch < -0.6 ? ramp(Math.abs(smoothNoise(lattice, 15, v / 14, w / 14, u / 14)), 0.11, 0) : 0
      const solid = Math.min(1, scatter[n])
      reflection[n] += scanner.clutter * solid * (0.45 * vessel + 0.5 * membrane * ramp(patch, -0.6, -1.3))
      scatter[n] *= Math.max(0.3, 1 + scanner.clutter * (0.17 * patch + 0.07 * grain))
      if (cavity) this.resect(n, tube(x, y, z, cavity) + 0.9 * patch + 0.25 * grain)
    }
  }

  /** Saline fills the cavity, and blood lines its wall. */
  private resect(n: number, insideMm: number): void {
    const kept = ramp(insideMm, 0.5, -0.5)
    this.scatter[n] = kept * (this.scatter[n] + 2.5 * ramp(insideMm, -3.5, -0.5)) + (1 - kept) * 0.15
    this.reflection[n] *= kept
  }

  private blocked(line: number, frame: number): number {
    let blocked = 0
    for (const shadow of this.scene.scanner.shadows) {
      const away = Math.hypot(line - shadow.line, frame - shadow.frame) / shadow.radius
      blocked = Math.max(blocked, ramp(away, 1.4, 0.5))
    }
    return blocked
  }
}
