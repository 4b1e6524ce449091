import { create } from 'zustand'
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

/** Keeps a volume on the GPU until the returned function is called and another volume needs the room. */
export function holdVolume(volume: Volume): () => void {
  shownVolumes.push(volume)
  return () => void shownVolumes.splice(shownVolumes.indexOf(volume), 1)
}
