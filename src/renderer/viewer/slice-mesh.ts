import vtkPolyData from '@kitware/vtk.js/Common/DataModel/PolyData'
import { applyToPoint, invertAffine } from '../../core/geometry/affine.ts'
import type { Grid } from '../../core/geometry/grid.ts'
import type { PointMapper } from '../../core/geometry/transform.ts'
import { rasAt, type SliceFrame } from '../../core/viewing/slice-frame.ts'

const CELLS = 32
const NODES = CELLS + 1
/** The corners of a cell's two triangles. */
const CORNER_X = [0, 1, 1, 0, 1, 0]
const CORNER_Y = [0, 0, 1, 0, 1, 1]

/** Spreads the mesh evenly over the canvas, wherever its vertices lie in the volume. */
export const MESH_VERTEX_SHADER = `//VTK::System::Dec
attribute vec4 vertexWC;
varying vec4 vertexWCVSOutput;
const int cornerX[6] = int[6](${CORNER_X.join()});
const int cornerY[6] = int[6](${CORNER_Y.join()});
void main() {
  int cell = gl_VertexID / 6;
  int corner = gl_VertexID % 6;
  vec2 node = vec2(cell % ${CELLS} + cornerX[corner], cell / ${CELLS} + cornerY[corner]);
  gl_Position = vec4(node * 2.0 / ${CELLS}.0 - 1.0, 0.0, 1.0);
  vertexWCVSOutput = vertexWC;
}`

/**
 * The surface that a view cuts through a volume. A registration bends this surface and leaves the voxels alone, so
 * even a deformed MRI is sampled from its own grid, and another registration shows at once.
 */
export class SliceMesh {
  readonly polyData = vtkPolyData.newInstance()

  constructor() {
    const triangles: number[] = []
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
      const first = (cell % CELLS) + NODES * Math.floor(cell / CELLS)
      const corners = CORNER_X.map((x, corner) => first + x + NODES * CORNER_Y[corner])
      triangles.push(3, ...corners.slice(0, 3), 3, ...corners.slice(3))
    }
    this.polyData.getPolys().setData(Uint32Array.from(triangles))
  }

  lay(frame: SliceFrame, grid: Grid, toVolume: PointMapper = (point) => point): void {
    const rasToVoxel = invertAffine(grid.voxelToRas)
    const nodes = new Float32Array(3 * NODES * NODES)
    for (let node = 0; node < NODES * NODES; node++) {
      const x = ((node % NODES) / CELLS) * frame.width
      const y = (1 - Math.floor(node / NODES) / CELLS) * frame.height
      nodes.set(applyToPoint(rasToVoxel, toVolume(rasAt(frame, x, y))), 3 * node)
    }
    this.polyData.getPoints().setData(nodes, 3)
    this.polyData.modified()
  }
}
