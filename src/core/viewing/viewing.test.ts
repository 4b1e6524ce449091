import { expect, test } from 'vitest'
import { createJob } from '../../engine/compute/create-job.ts'
import { Evidence } from '../assessment/assessment.ts'
import { orientationLabel } from '../display/words.ts'
import { applyToVector, chain, fromColumns, IDENTITY, rotation, scaling, translation } from '../geometry/affine.ts'
import { gridCentre, rasOfIndex } from '../geometry/grid.ts'
import { distance, dot, length, normalise } from '../geometry/vec3.ts'
import { contour, edges } from './contours.ts'
import { forDisplay, withinGraphics } from './for-display.ts'
import { mapSlicer } from './map-slices.ts'
import { anatomicalPlanes, probePlanes } from './planes.ts'
import { rasterOf } from './raster.ts'
import { project, rasAt, scaleBarMm } from './slice-frame.ts'
import { sweepShape, towardsProbe } from './sweep-shape.ts'
import { worstPlaces } from './worst-places.ts'

const grid = { size: [61, 61, 61], voxelToRas: chain(translation([-30, -30, -30]), rotation([0.2, -0.1, 0.3])) }
const filled = (valueAt, Type = Float32Array) => Type.from({ length: 61 ** 3 }, (_, n) => valueAt(rasOfIndex(grid, n)))
const [axial] = anatomicalPlanes(IDENTITY, 'radiological')
const frame = { ...axial, centre: [0, 0, 0], mmPerPixel: 0.5, width: 90, height: 80 }
const labels = (planes) => planes.map(({ right, up }) => orientationLabel(right) + orientationLabel(up))

test('planes follow a grid’s axes, however they are ordered and flipped', () => {
  const tilt = rotation([0.1, 0.15, -0.1])
  const voxelToRas = chain(fromColumns([0, 0, -2], [-1, 0, 0], [0, -1, 0], [5, 6, 7]), tilt)
  expect(labels(anatomicalPlanes(voxelToRas, 'radiological'))).toEqual(['LA', 'LS', 'PS'])
  expect(labels(anatomicalPlanes(voxelToRas, 'neurological'))).toEqual(['RA', 'RS', 'PS'])
  expect(dot(anatomicalPlanes(voxelToRas, 'radiological')[0].up, applyToVector(tilt, [0, 1, 0]))).toBeCloseTo(1, 9)
})

test('a frame’s pixels and points agree, with the patient’s left on the right', () => {
  expect(project(frame, [-10, 5, 2])).toEqual({ x: 65, y: 30, depthMm: -2 })
  expect(distance(rasAt(frame, 65, 30), [-10, 5, 0])).toBe(0)
  expect([0.7, 4.9, 5, 37].map(scaleBarMm)).toEqual([0.5, 2, 5, 20])
})

test('the probe is found at the narrow end of a fan', () => {
  const axis = normalise([1, -2, 2])
  const inFan = (ras) => {
    const along = dot(ras, axis)
    return Math.abs(along) < 18 && Math.sqrt(dot(ras, ras) - along ** 2) < 13 - along / 2
  }
  const found = towardsProbe(sweepShape({ ...grid, voxels: filled(inFan) }))
  expect(dot(found, axis)).toBeGreaterThan(0.98)
  expect(probePlanes(found, 'radiological')[0].up).toEqual(found)
})

test.each([NaN, -1024, 7])('a background of %d is shown as no data', (background) => {
  const { voxels } = forDisplay({ ...grid, voxels: filled((ras) => (length(ras) < 20 ? 50 : background)) })
  expect(new Set(voxels)).toEqual(new Set([0, 50]))
})

test('only a volume that WebGL cannot hold is averaged down, and it stays in its place', async () => {
  const job = createJob()
  const usual = { ...grid, voxels: filled(length) }
  expect(await withinGraphics(usual, job)).toBe(usual)
  const long = { size: [4, 4, 4200], voxelToRas: scaling([1, 1, 0.01]), voxels: new Uint8Array(67_200).fill(9) }
  const shown = await withinGraphics(long, job)
  expect(shown.size).toEqual([4, 4, 1050])
  expect(gridCentre(shown)).toEqual(gridCentre(long).map((mm) => expect.closeTo(mm, 6)))
  expect(new Set(shown.voxels)).toEqual(new Set([9]))
})

test('contours and edges lie on a ball’s surface', () => {
  const radii = (segments) => segments.flat().map(length)
  const ring = radii(contour(rasterOf({ ...grid, voxels: filled(length) }, frame), 12))
  const ball = { ...grid, voxels: filled((ras) => 150 + 50 * Math.tanh(12 - length(ras))) }
  const edge = radii(edges(rasterOf(ball, frame), 5))
  expect(Math.min(ring.length, edge.length)).toBeGreaterThan(200)
  for (const radius of ring) expect(radius).toBeCloseTo(12, 1)
  for (const radius of edge) expect(Math.abs(radius - 12)).toBeLessThan(0.3)
})

test('a slice of a map keeps its value up to the border of the evidence, and has none beyond', () => {
  const evidence = filled(
    ([x]) => (x < 0 ? Evidence.supported : x < 10 ? Evidence.noSignal : Evidence.outsideSweep),
    Uint8Array,
  )
  const map = { ...grid, evidence, errorMm: filled(([x]) => (x < 0 ? 4 : NaN)) }
  const { values, supported, inSweep } = mapSlicer(map, 'errorMm')(frame)
  const at = (x) => 40 * frame.width + project(frame, [x, 0, 0]).x
  for (const value of values.filter((_, pixel) => supported[pixel] > 0.5)) expect(value).toBeCloseTo(4, 4)
  expect([-5, 5, 15].map((x) => [supported[at(x)], inSweep[at(x)]])).toEqual([
    [1, 1],
    [0, 1],
    [0, 0],
  ])
  expect(values[at(5)]).toBeNaN()
})

test('the worst places are separate peaks, worst first', () => {
  const peaks = [
    [15, 0, 0],
    [-15, 5, 0],
  ]
  const errorMm = filled((ras) => Math.max(8 - distance(ras, peaks[0]) / 2, 6 - distance(ras, peaks[1]) / 2))
  const places = worstPlaces({ ...grid, errorMm, lowerMm: errorMm }, 2)
  expect(places.map((place, n) => distance(place, peaks[n]) < 1)).toEqual([true, true])
})
