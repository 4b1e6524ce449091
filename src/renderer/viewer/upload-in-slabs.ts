import type vtkDataArray from '@kitware/vtk.js/Common/Core/DataArray'
import type vtkOpenGLRenderWindow from '@kitware/vtk.js/Rendering/OpenGL/RenderWindow'
import vtkOpenGLTexture from '@kitware/vtk.js/Rendering/OpenGL/Texture'
import type { Vec3 } from '../../core/geometry/vec3.ts'

const VOXELS_PER_SLAB = 2_000_000

/** The texture that vtk.js's mapper would make of these floats, but filled a slab to a task. */
export async function uploadInSlabs(
  view: vtkOpenGLRenderWindow,
  gl: WebGL2RenderingContext,
  dataArray: vtkDataArray,
  [width, height, depth]: Vec3,
): Promise<vtkOpenGLTexture> {
  const texture = vtkOpenGLTexture.newInstance()
  texture.setOpenGLRenderWindow(view)
  const unfilled = { ...dataArray, getData: () => null as never }
  texture.create3DFilterableFromDataArray({ width, height, depth, dataArray: unfilled })
  const slices = Math.ceil(VOXELS_PER_SLAB / (width * height))
  for (let k = 0; k < depth; k += slices) {
    await scheduler.yield()
    // vtk.js's own `updatedExtents` would copy each slab voxel by voxel first.
    const slab = [0, 0, k, width, height, Math.min(slices, depth - k)] as const
    texture.activate()
    gl.texSubImage3D(
      gl.TEXTURE_3D,
      0,
      ...slab,
      gl.RED,
      gl.FLOAT,
      dataArray.getData() as Float32Array,
      k * width * height,
    )
    texture.deactivate()
  }
  return texture
}
