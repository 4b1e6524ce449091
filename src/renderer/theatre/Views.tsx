import { useEffect, useMemo, type ReactNode } from 'react'
import { rigidPart } from '../../core/correction/corrections.ts'
import { ERROR_SCALE } from '../../core/display/colour-scales.ts'
import { defaultWindowLevel } from '../../core/display/window-level.ts'
import { gridCentre, gridCorners } from '../../core/geometry/grid.ts'
import { invertTransform, pointMapper } from '../../core/geometry/transform.ts'
import { distance, dot, subtract, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { SessionState } from '../../core/live/state.ts'
import { anatomicalPlanes, planesInUs } from '../../core/viewing/planes.ts'
import { project, towardsViewer } from '../../core/viewing/slice-frame.ts'
import { sweepShape } from '../../core/viewing/sweep-shape.ts'
import { ColourLegend } from '../viewer/ColourLegend.tsx'
import { Drawing } from '../viewer/furniture.tsx'
import { Layer, useFrame, type Painter } from '../viewer/Layer.tsx'
import { createNavigation, jumpTo } from '../viewer/navigation.ts'
import { errorContourPainter, mapPainter } from '../viewer/paint-map.ts'
import { useVolumePainter } from '../viewer/paint-volume.ts'
import { SliceView } from '../viewer/SliceView.tsx'
import { navigation } from './theatre-actions.ts'
import { useTheatre, type Images } from './theatre-store.ts'
import classes from './Theatre.module.css'
import { useTool } from './tool-store.ts'

const OVERLAY_OPACITY = 0.4
/** At full brightness the MRI would outshine the sweep in a dark room. */
const BACKDROP = { opacity: 0.55 }
const MARK_REACH_MM = 3
const HEAD_FIELD_MM = 230
const mriNavigation = createNavigation()

function useImagePainter(volume: Volume, toVolume?: (point: Vec3) => Vec3): Painter {
  const windowLevel = useMemo(() => defaultWindowLevel(volume), [volume])
  return useVolumePainter({ volume, windowLevel, toVolume, clearZero: true })
}

/** To see before the operation that it is the right MRI, the right way round. */
export function MriViews({ mri }: { mri: Volume }): ReactNode {
  const paint = useImagePainter(mri)
  const planes = useMemo(() => anatomicalPlanes(mri.voxelToRas, 'radiological'), [mri])
  useEffect(() => {
    jumpTo(mriNavigation, gridCentre(mri))
    mriNavigation.setState({ fieldMm: HEAD_FIELD_MM })
  }, [mri])
  return planes.slice(0, 2).map((axes) => (
    <SliceView
      key={axes.name}
      title={`MRI, ${axes.name.toLowerCase()}`}
      axes={axes}
      navigation={mriNavigation}
      crosshair={false}
    >
      <Layer name="mri" paint={paint} />
    </SliceView>
  ))
}

function Marks({ targets }: { targets: readonly Vec3[] }): ReactNode {
  const frame = useFrame()
  const tip = useTool(({ reading }) => (reading?.tracked ? reading.tipRas : null))
  const near = (points: readonly Vec3[]): { x: number; y: number }[] =>
    points
      .filter((point) => Math.abs(dot(subtract(point, frame.centre), towardsViewer(frame))) < MARK_REACH_MM)
      .map((point) => project(frame, point))
  return (
    <Drawing>
      {near(targets).map(({ x, y }, n) => (
        <path key={n} className={classes.mark} d={`M${x} ${y - 8}l8 8l-8 8l-8 -8z`} />
      ))}
      {near(tip ? [tip] : []).map(({ x, y }) => (
        <circle key="tip" className={classes.mark} cx={x} cy={y} r={9} data-mark="tip" />
      ))}
    </Drawing>
  )
}

/** Aims the views at each new sweep. Their planes pass through the tool, and they only slide when it leaves the sweep. */
function useAim(us: Volume): void {
  useEffect(() => {
    const { centre, radiusMm } = sweepShape(us)
    jumpTo(navigation, centre)
    navigation.setState({ fieldMm: 1.8 * radiusMm })
    return useTool.subscribe(({ reading, following }) => {
      if (!following || !reading?.tracked) return
      const { tipRas } = reading
      navigation.setState(({ fieldMm }) => ({
        cursor: tipRas,
        centre: distance(tipRas, centre) < fieldMm / 2 ? centre : tipRas,
      }))
    })
  }, [us])
}

export function Views({ mri, images, session }: { mri: Volume; images: Images; session: SessionState }): ReactNode {
  const { us, usToMri, sweep } = images
  const { result, targets, settings } = session
  const shiftMap = useTheatre(({ shift, showsShift }) => (showsShift && shift?.sweep === sweep ? shift.map : null))
  const map = result?.sweep === sweep && !result.stale ? (shiftMap ?? images.map) : null
  const toMri = useMemo(() => pointMapper(usToMri), [usToMri])
  const toPatient = useMemo(() => rigidPart(usToMri, gridCorners(us)), [usToMri, us])
  const planes = useMemo(
    () => planesInUs(anatomicalPlanes(mri.voxelToRas, 'radiological'), toPatient),
    [mri, toPatient],
  )
  const layers = {
    mri: useImagePainter(mri, toMri),
    us: useImagePainter(us),
    overlay: useMemo(() => map && mapPainter(map, 'errorMm', ERROR_SCALE, OVERLAY_OPACITY), [map]),
    contour: useMemo(() => map && errorContourPainter(map, settings.toleranceMm), [map, settings.toleranceMm]),
  }
  const marked = targets.map(({ ras }) => ras).map(pointMapper(invertTransform(usToMri)))
  useAim(us)
  return (
    <div className={classes.views}>
      {planes.map((axes) => (
        <SliceView key={axes.name} title={axes.name} {...{ axes, navigation, toPatient }}>
          {Object.entries(layers).map(
            ([name, paint]) =>
              paint && <Layer key={name} {...{ name, paint }} style={name === 'mri' ? BACKDROP : undefined} />,
          )}
          <Marks targets={marked} />
        </SliceView>
      ))}
      <div className={classes.legend}>
        <span>
          Sweep {sweep} over the MRI{!map && ', out of date'}
        </span>
        <ColourLegend
          title={shiftMap ? 'Shift since the first sweep' : 'Error'}
          scale={ERROR_SCALE}
          markMm={settings.toleranceMm}
        />
      </div>
    </div>
  )
}
