import memoize from 'memoize-one'
import { create } from 'zustand'
import { IDENTITY } from '../../core/geometry/affine.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { VolumeSlicer } from './volume-slicer.ts'

const RETRY_MS = 1000

/** Changes whenever the WebGL context is replaced, so that its subscribers can repaint. */
export const useGraphics = create(() => ({ generation: 0, unavailable: false }))

const shownVolumes: Volume[] = []
let Slicer: typeof VolumeSlicer | undefined
let slicer: VolumeSlicer | undefined

function startAfresh(): void {
  slicer = undefined
  useGraphics.setState(({ generation }) => ({ generation: generation + 1, unavailable: false }))
}

/** vtk.js is a third of the page's code, and the launch has no need of it. */
const loadSlicer = memoize(async () => {
  Slicer = (await import('./volume-slicer.ts')).VolumeSlicer
  startAfresh()
})

function startSlicer(): VolumeSlicer | undefined {
  void loadSlicer()
  if (!Slicer || useGraphics.getState().unavailable) return undefined
  const canvas = document.createElement('canvas')
  const context = canvas.getContext('webgl2', { antialias: false, depth: false, powerPreference: 'high-performance' })
  if (!context) {
    useGraphics.setState({ unavailable: true })
    setTimeout(startAfresh, RETRY_MS)
    return undefined
  }
  canvas.addEventListener('webglcontextlost', startAfresh)
  return new Slicer(context, (volume) => shownVolumes.includes(volume))
}

export const currentSlicer = (): VolumeSlicer | undefined => (slicer ??= startSlicer())

/** Starts WebGL and compiles its shaders ahead of need, which would otherwise delay the first image. */
export async function warmUpGraphics(): Promise<void> {
  await loadSlicer()
  if (slicer) return
  const volume = { size: [1, 1, 1], voxelToRas: IDENTITY, voxels: new Float32Array(1) } as const
  await currentSlicer()?.preload(volume)
}

/** Keeps a volume on the GPU until the returned function is called and another volume is sliced. */
export function holdVolume(volume: Volume): () => void {
  shownVolumes.push(volume)
  return () => void shownVolumes.splice(shownVolumes.indexOf(volume), 1)
}

/** Puts volumes on the GPU ahead of their first slice, with pauses in which the user's input is heard. */
export async function preloadVolumes(volumes: readonly Volume[]): Promise<void> {
  const releases = volumes.map(holdVolume)
  try {
    await loadSlicer()
    for (const volume of volumes) await currentSlicer()?.preload(volume)
  } finally {
    for (const release of releases) release()
  }
}
