import { create, type StoreApi, type UseBoundStore } from 'zustand'
import { add, dot, scale, subtract, type Vec3 } from '../../core/geometry/vec3.ts'
import { ontoPlane, towardsViewer, type PlaneAxes } from '../../core/viewing/slice-frame.ts'

export interface Position {
  /** Every view's plane passes through this point. */
  readonly cursor: Vec3
  /** The point that the views are centred on. */
  readonly centre: Vec3
  /** What fits across the shorter side of a view. */
  readonly fieldMm: number
  readonly stepMm: number
  /** The point under the mouse, while it is over a view. */
  readonly hover: Vec3 | null
}

/** Views that share one are linked. */
export type Navigation = UseBoundStore<StoreApi<Position>>

const FIELD_LIMITS_MM = [2, 1000]

export function createNavigation(): Navigation {
  return create<Position>(() => ({ cursor: [0, 0, 0], centre: [0, 0, 0], fieldMm: 100, stepMm: 1, hover: null }))
}

export function jumpTo(navigation: Navigation, ras: Vec3): void {
  navigation.setState({ cursor: ras, centre: ras, hover: null })
}

/** Positive steps go right, anterior or superior, whichever way the plane is seen from. */
export function stepSlice(navigation: Navigation, axes: PlaneAxes, steps: number): void {
  const normal = towardsViewer(axes)
  const sign = Math.sign(normal.reduce((largest, value) => (Math.abs(value) > Math.abs(largest) ? value : largest)))
  navigation.setState(({ cursor, hover, stepMm }) => {
    const step = scale(normal, sign * steps * stepMm)
    return { cursor: add(cursor, step), hover: hover && add(hover, step) }
  })
}

/** `about` keeps its place on the screen. */
export function zoom(navigation: Navigation, factor: number, about: Vec3 = navigation.getState().cursor): void {
  navigation.setState(({ centre, fieldMm }) => {
    const zoomed = Math.min(FIELD_LIMITS_MM[1], Math.max(FIELD_LIMITS_MM[0], fieldMm / factor))
    return { fieldMm: zoomed, centre: add(about, scale(subtract(centre, about), zoomed / fieldMm)) }
  })
}

export function pan(navigation: Navigation, { right, up }: PlaneAxes, rightMm: number, upMm: number): void {
  navigation.setState(({ centre }) => ({ centre: add(centre, add(scale(right, rightMm), scale(up, upMm))) }))
}

/** The centre of a view, rounded so that a move within another plane does not repaint this one. */
export function centreOfView(axes: PlaneAxes, { cursor, centre }: Pick<Position, 'cursor' | 'centre'>): Vec3 {
  const exact = ontoPlane(axes, cursor, centre)
  return [axes.right, axes.up, towardsViewer(axes)]
    .map((axis) => scale(axis, Math.round(dot(exact, axis) * 1e4) / 1e4))
    .reduce(add)
}
