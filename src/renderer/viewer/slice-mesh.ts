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

/** A surface counts as flat when no node is further than this from where its corners alone would put it. */
const FLAT_VOXELS = 0.01

/** The first two triangles span the canvas. Any others tile it again, evenly, wherever they lie in the volume. */
export const MESH_VERTEX_SHADER = `//VTK::System::Dec
attribute vec4 vertexWC;
varying vec4 vertexWCVSOutput;
const int cornerX[6] = int[6](${CORNER_X.join()});
const int cornerY[6] = int[6](${CORNER_Y.join()});
void main() {
  int cell = gl_VertexID / 6 - 1;
  vec2 corner = vec2(cornerX[gl_VertexID % 6], cornerY[gl_VertexID % 6]);
  vec2 place = cell < 0 ? corner : (vec2(cell % ${CELLS}, cell / ${CELLS}) + corner) / ${CELLS}.0;
  gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
  vertexWCVSOutput = vertexWC;
}`

function trianglesOf(firstNode: number, cellsWide: number): number[] {
  const corners = CORNER_X.map((x, corner) => firstNode + cellsWide * (x + NODES * CORNER_Y[corner]))
  return [3, ...corners.slice(0, 3), 3, ...corners.slice(3)]
}

const FLAT = Uint32Array.from(trianglesOf(0, CELLS))
const BENT = Uint32Array.from([
  ...FLAT,
  ...Array.from({ length: CELLS * CELLS }, (_, cell) => trianglesOf(cell + Math.floor(cell / CELLS), 1)).flat(),
])

function isFlat(nodes: Float32Array): boolean {
  return nodes.every((value, at) => {
    const [node, axis] = [Math.floor(at / 3), at % 3]
    const across = ((nodes[3 * CELLS + axis] - nodes[axis]) * (node % NODES)) / CELLS
    const down = ((nodes[3 * CELLS * NODES + axis] - nodes[axis]) * Math.floor(node / NODES)) / CELLS
    return Math.abs(nodes[axis] + across + down - value) < FLAT_VOXELS
  })
}

/**
 * The surface that a view cuts through a volume. A registration bends this surface and leaves the voxels alone, so
 * even a deformed MRI is sampled from its own grid, and another registration shows at once.
 */
export class SliceMesh {
  readonly polyData = vtkPolyData.newInstance()

  lay(frame: SliceFrame, grid: Grid, toVolume: PointMapper = (point) => point): void {
    const rasToVoxel = invertAffine(grid.voxelToRas)
    const nodes = new Float32Array(3 * NODES * NODES)
    for (let node = 0; node < NODES * NODES; node++) {
      const x = ((node % NODES) / CELLS) * frame.width
      // Upside down in WebGL's terms, since it hands back the bottom row first.
      const y = (Math.floor(node / NODES) / CELLS) * frame.height
      nodes.set(applyToPoint(rasToVoxel, toVolume(rasAt(frame, x, y))), 3 * node)
    }
    this.polyData.getPoints().setData(nodes, 3)
    this.polyData.getPolys().setData(isFlat(nodes) ? FLAT : BENT)
    this.polyData.modified()
  }
}
