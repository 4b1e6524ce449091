import vtkDataArray from '@kitware/vtk.js/Common/Core/DataArray'
import vtkImageData from '@kitware/vtk.js/Common/DataModel/ImageData'
import vtkPiecewiseFunction from '@kitware/vtk.js/Common/DataModel/PiecewiseFunction'
import vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction'
import vtkImageResliceMapper from '@kitware/vtk.js/Rendering/Core/ImageResliceMapper'
import vtkImageSlice from '@kitware/vtk.js/Rendering/Core/ImageSlice'
import vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer'
import vtkRenderWindow from '@kitware/vtk.js/Rendering/Core/RenderWindow'
import '@kitware/vtk.js/Rendering/OpenGL/Camera'
import '@kitware/vtk.js/Rendering/OpenGL/ImageResliceMapper'
import '@kitware/vtk.js/Rendering/OpenGL/ImageSlice'
import '@kitware/vtk.js/Rendering/OpenGL/Renderer'
import vtkOpenGLRenderWindow from '@kitware/vtk.js/Rendering/OpenGL/RenderWindow'
import type { WindowLevel } from '../../core/display/window-level.ts'
import type { PointMapper } from '../../core/geometry/transform.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { SliceFrame } from '../../core/viewing/slice-frame.ts'
import { MESH_VERTEX_SHADER, SliceMesh } from './slice-mesh.ts'
import { uploadInSlabs } from './upload-in-slabs.ts'

export interface VolumeLook {
  readonly volume: Volume
  readonly windowLevel: WindowLevel
  /** From the view's space to the volume's own RAS, when they differ. It need not be linear. */
  readonly toVolume?: PointMapper
  /** Lets what is behind show through where the volume is zero, which means no data. */
  readonly clearZero?: boolean
}

const ONE_PIXEL: SliceFrame = { centre: [0, 0, 0], right: [1, 0, 0], up: [0, 1, 0], mmPerPixel: 1, width: 1, height: 1 }

function scalarsOf(volume: Volume): vtkDataArray {
  const scalars = vtkDataArray.newInstance({ values: volume.voxels })
  // A stated range spares a pass over the voxels, and a wide one keeps them from being rounded to half floats.
  scalars.setRange({ min: -1e30, max: 1e30 }, 0)
  return scalars
}

/** Reslices volumes with vtk.js on one hidden canvas. Each is uploaded once, however many views show it. */
export class VolumeSlicer {
  private readonly renderer = vtkRenderer.newInstance()
  private readonly view = vtkOpenGLRenderWindow.newInstance()
  private readonly window = vtkRenderWindow.newInstance()
  private readonly mesh = new SliceMesh()
  private readonly actors = new Map<Volume, vtkImageSlice>()

  constructor(
    private readonly context: WebGL2RenderingContext,
    private readonly isShown: (volume: Volume) => boolean,
  ) {
    this.view.setCanvas(context.canvas as HTMLCanvasElement)
    this.renderer.setBackground(0, 0, 0, 0)
    this.window.addView(this.view)
    this.window.addRenderer(this.renderer)
    this.view.initialize()
    // Blending would multiply each colour by its opacity, and ImageData wants them apart.
    context.disable(context.BLEND)
  }

  slice({ volume, windowLevel, toVolume, clearZero }: VolumeLook, frame: SliceFrame): ImageData {
    const actor = this.actors.get(volume) ?? this.addActor(volume, scalarsOf(volume))
    for (const [held, other] of this.actors) {
      other.setVisibility(other === actor)
      if (other === actor || this.isShown(held)) continue
      this.renderer.removeActor(other)
      this.actors.delete(held)
    }
    const property = actor.getProperty()
    property.setColorWindow(windowLevel.window)
    property.setColorLevel(windowLevel.level)
    const opacity = property.getPiecewiseFunction()!
    opacity.removeAllPoints()
    opacity.addPoint(-windowLevel.window / 100, 1)
    opacity.addPoint(0, clearZero ? 0 : 1)
    opacity.addPoint(windowLevel.window / 100, 1)
    this.mesh.lay(frame, volume, toVolume)
    return this.render(frame)
  }

  /** Only floats, the largest and the usual kind, since vtk.js converts some others before it uploads them. */
  async preload(volume: Volume): Promise<void> {
    if (this.actors.has(volume) || !(volume.voxels instanceof Float32Array)) return
    const scalars = scalarsOf(volume)
    const texture = await uploadInSlabs(this.view, this.context, scalars, volume.size)
    this.addActor(volume, scalars)
    // The mapper finds the texture by this hash, and owns it from its first slice on.
    this.view.setGraphicsResourceForObject(scalars, texture, `${scalars.getMTime()}`)
    this.slice({ volume, windowLevel: { window: 1, level: 0 } }, ONE_PIXEL)
  }

  private render({ width, height }: SliceFrame): ImageData {
    // The canvas only grows, because resizing it is slow.
    const [roomX, roomY] = this.view.getSize().map((size, axis) => Math.max(size, [width, height][axis]))
    this.view.setSize(roomX, roomY)
    this.renderer.setViewport(0, 0, width / roomX, height / roomY)
    this.window.render()
    const image = new ImageData(width, height)
    this.context.readPixels(0, 0, width, height, this.context.RGBA, this.context.UNSIGNED_BYTE, image.data)
    return image
  }

  private addActor(volume: Volume, scalars: vtkDataArray): vtkImageSlice {
    // The image stays in voxel coordinates, since the mesh carries all the geometry.
    const image = vtkImageData.newInstance()
    image.setDimensions(...volume.size)
    image.getPointData().setScalars(scalars)

    const mapper = vtkImageResliceMapper.newInstance()
    mapper.setInputData(image)
    mapper.setSlicePolyData(this.mesh.polyData)
    mapper.setBackgroundColor(0, 0, 0, 0)
    mapper.set({ viewSpecificProperties: { OpenGL: { VertexShaderCode: MESH_VERTEX_SHADER } } })

    const greys = vtkColorTransferFunction.newInstance()
    greys.addRGBPoint(0, 0, 0, 0)
    greys.addRGBPoint(1, 1, 1, 1)
    const actor = vtkImageSlice.newInstance()
    actor.setMapper(mapper)
    // One layer is drawn at a time, so the costly pass that sorts translucent ones is not needed.
    actor.setForceOpaque(true)
    actor.getProperty().setRGBTransferFunction(0, greys)
    actor.getProperty().setPiecewiseFunction(0, vtkPiecewiseFunction.newInstance())
    this.renderer.addActor(actor)
    this.actors.set(volume, actor)
    return actor
  }
}
