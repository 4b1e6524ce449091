import type { Task } from '../../compute/compute.ts'
import type { Grid } from '../../geometry/grid.ts'
import { forEachVoxel, sampleLayers, type Layers } from '../layers.ts'
import { smoothNoise, whiteNoise } from '../noise.ts'
import { BeamTracer, type Scene } from './beam-tracer.ts'
import { beamCoordinates } from './probe.ts'
import type { Scanner } from './scanner.ts'

/** The axes of `echoes` are range, line and frame. Each item is a frame. */
export const traceBeamsTask: Task<{ scene: Scene; echoes: Layers }> = {
  name: 'trace-beams',
  run: ({ scene, echoes }, start, end) => {
    const [samples, lines, frames] = echoes.size
    const tracer = new BeamTracer(scene, samples)
    const sharp = new Float32Array(samples * lines)
    for (let frame = start; frame < end; frame++) {
      for (let line = 0; line < lines; line++) {
        tracer.trace((2 * line) / (lines - 1) - 1, (2 * frame) / (frames - 1) - 1, sharp.subarray(samples * line))
      }
      // The beam is wider than the lines are apart, and like them it spreads with depth.
      for (let at = 0; at < sharp.length; at++) {
        const left = at < samples ? at : at - samples
        const right = at + samples < sharp.length ? at + samples : at
        echoes.values[frame * sharp.length + at] = 0.5 * sharp[at] + 0.25 * (sharp[left] + sharp[right])
      }
    }
  },
}

interface ScanArgs {
  readonly echoes: Layers
  readonly scanner: Scanner
  readonly lattice: Float32Array
  readonly key: number
  /** The ultrasound's voxels, placed in the probe's frame. */
  readonly inProbe: Grid
  readonly voxels: Float32Array
}

const SPECKLE_AXIAL_MM = 0.4
const SPECKLE_CELLS_PER_LINE = 30
const SPECKLE_CELLS_PER_FRAME = 24
const RAYLEIGH_MEAN = Math.sqrt(Math.PI / 2)
const COMPRESSION = 0.8

/** Adds speckle and noise, compresses the echoes to grey levels, and puts them on voxels. Each item is a slice. */
export const scanConvertTask: Task<ScanArgs> = {
  name: 'scan-convert',
  run: ({ echoes, scanner, lattice, key, inProbe, voxels }, start, end) => {
    const [samples, lines, frames] = echoes.size
    const beam = new Float64Array(3)
    const echo = new Float64Array(1)
    forEachVoxel(inProbe, start, end, (index, x, y, z) => {
      if (z < 0 || z > scanner.depthMm) return
      beamCoordinates(scanner, x, y, z, beam)
      const line = beam[0]
      const frame = beam[1]
      const depth = beam[2] / scanner.depthMm
      if (depth > 1 || Math.abs(line) > 1 || Math.abs(frame) > 1) return
      if (depth > 0.9 || Math.abs(line) > 0.9) {
        // A hand is never steady, so the frames' edges don't line up.
        const wobble = 0.02 * smoothNoise(lattice, 16, 7 * frame, 0, 0)
        if (Math.abs(line + wobble) > 0.96 || depth > 0.98 + 0.4 * wobble) return
      }
      sampleLayers(
        echoes,
        depth * (samples - 1),
        ((line + 1) * (lines - 1)) / 2,
        ((frame + 1) * (frames - 1)) / 2,
        echo,
      )
      // Cells of a fixed angle make the speckle coarser with depth.
      const u = line * SPECKLE_CELLS_PER_LINE
      const v = frame * SPECKLE_CELLS_PER_FRAME
      const w = beam[2] / SPECKLE_AXIAL_MM
      const real = smoothNoise(lattice, 17, u, v, w)
      const imaginary = smoothNoise(lattice, 18, u + 0.5, v + 0.5, w + 0.5)
      const envelope = Math.sqrt(real * real + imaginary * imaginary) / RAYLEIGH_MEAN
      const signal = echo[0] * (1 + scanner.speckle * (envelope - 1))
      const noise = (0.1 + scanner.noiseFloor * depth * depth) * (1 + 0.16 * whiteNoise(key, index))
      const grey = scanner.gain * Math.exp(0.5 * COMPRESSION * Math.log(signal * signal + noise * noise))
      voxels[index] = Math.min(255, Math.max(1, Math.round(grey)))
    })
  },
}
