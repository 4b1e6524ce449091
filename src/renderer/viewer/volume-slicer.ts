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

export interface VolumeLook {
  readonly volume: Volume
  readonly windowLevel: WindowLevel
  /** From the view's space to the volume's own RAS, when they differ. It need not be linear. */
  readonly toVolume?: PointMapper
  /** Lets what is behind show through where the volume is zero, which means no data. */
  readonly clearZero?: boolean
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
    const actor = this.actors.get(volume) ?? this.upload(volume)
    for (const other of this.actors.values()) other.setVisibility(other === actor)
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

  private upload(volume: Volume): vtkImageSlice {
    for (const [old, actor] of this.actors) {
      if (this.isShown(old)) continue
      this.renderer.removeActor(actor)
      this.actors.delete(old)
    }
    // The image stays in voxel coordinates, since the mesh carries all the geometry.
    const image = vtkImageData.newInstance()
    image.setDimensions(...volume.size)
    const scalars = vtkDataArray.newInstance({ values: volume.voxels })
    // A stated range spares a pass over the voxels, and a wide one keeps them from being rounded to half floats.
    scalars.setRange({ min: -1e30, max: 1e30 }, 0)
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
