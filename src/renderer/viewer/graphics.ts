import { create } from 'zustand'
import { IDENTITY } from '../../core/geometry/affine.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { VolumeSlicer } from './volume-slicer.ts'

const RETRY_MS = 1000

/** Changes whenever the WebGL context is replaced, so that its subscribers can repaint. */
export const useGraphics = create(() => ({ generation: 0, unavailable: false }))

const shownVolumes: Volume[] = []
let slicer: VolumeSlicer | undefined

function startAfresh(): void {
  slicer = undefined
  useGraphics.setState(({ generation }) => ({ generation: generation + 1, unavailable: false }))
}

function startSlicer(): VolumeSlicer | undefined {
  if (useGraphics.getState().unavailable) return undefined
  const canvas = document.createElement('canvas')
  const context = canvas.getContext('webgl2', { antialias: false, depth: false, powerPreference: 'high-performance' })
  if (!context) {
    useGraphics.setState({ unavailable: true })
    setTimeout(startAfresh, RETRY_MS)
    return undefined
  }
  canvas.addEventListener('webglcontextlost', startAfresh)
  return new VolumeSlicer(context, (volume) => shownVolumes.includes(volume))
}

export const currentSlicer = (): VolumeSlicer | undefined => (slicer ??= startSlicer())

/** Starts WebGL and compiles its shaders ahead of need, which would otherwise delay the first image. */
export function warmUpGraphics(): void {
  if (slicer) return
  const volume = { size: [1, 1, 1], voxelToRas: IDENTITY, voxels: new Float32Array(1) } as const
  const frame = { centre: [0, 0, 0], right: [1, 0, 0], up: [0, 1, 0], mmPerPixel: 1, width: 1, height: 1 } as const
  currentSlicer()?.slice({ volume, windowLevel: { window: 1, level: 0 } }, frame)
}

/** Keeps a volume on the GPU until the returned function is called and another volume needs the room. */
export function holdVolume(volume: Volume): () => void {
  shownVolumes.push(volume)
  return () => void shownVolumes.splice(shownVolumes.indexOf(volume), 1)
}
