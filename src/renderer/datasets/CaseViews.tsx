import { useEffect, useMemo, type ReactNode } from 'react'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { keptLandmarks } from '../../core/curation/summary.ts'
import { ERROR_SCALE } from '../../core/display/colour-scales.ts'
import type { WindowLevel } from '../../core/display/window-level.ts'
import { gridCentre, spacingMm, type Grid } from '../../core/geometry/grid.ts'
import { pointMapper, type PointMapper } from '../../core/geometry/transform.ts'
import { centroid, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { anatomicalPlanes, type Plane } from '../../core/viewing/planes.ts'
import type { CaseVolumes } from '../../ipc/dataset-calls.ts'
import { Layer, type Painter } from '../viewer/Layer.tsx'
import { jumpTo } from '../viewer/navigation.ts'
import { edgePainter } from '../viewer/paint-edges.ts'
import { arrowPainter, mapPainter } from '../viewer/paint-map.ts'
import { useVolumePainter } from '../viewer/paint-volume.ts'
import { SliceView } from '../viewer/SliceView.tsx'
import { enterPlane, navigation, PLANES } from './dataset-actions.ts'
import { useDatasets } from './dataset-store.ts'
import { useCaseData } from './use-case-data.ts'

interface ViewsProps {
  readonly record: CaseRecord
  readonly volumes: CaseVolumes
  readonly levels: Readonly<Record<'mri' | 'us', WindowLevel>>
}

const ERROR_OPACITY = 0.6

function PlaneRow({
  title,
  planes = PLANES,
  children,
}: {
  title: string
  planes?: Plane[]
  children: ReactNode
}): ReactNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {planes.map((plane) => (
        <SliceView
          key={plane.name}
          title={plane.name}
          axes={plane}
          navigation={navigation}
          onEnter={() => enterPlane(plane)}
        >
          {children}
        </SliceView>
      ))}
    </section>
  )
}

function Image({
  name,
  volume,
  windowLevel,
  toVolume,
  opacity,
}: {
  name: 'mri' | 'us'
  volume: Volume
  windowLevel: WindowLevel
  toVolume?: PointMapper
  opacity?: number
}): ReactNode {
  const paint = useVolumePainter({ volume, windowLevel, toVolume, clearZero: name === 'us' })
  return <Layer {...{ name, paint }} style={{ opacity }} />
}

function Fusion({
  volumes: { mri },
  levels,
  us,
  toVolume,
}: Omit<ViewsProps, 'record'> & { us: Volume; toVolume?: PointMapper }): ReactNode {
  const mix = useDatasets((state) => state.mix)
  const withEdges = useDatasets((state) => state.edges)
  const edges = useMemo((): Painter => edgePainter(mri, levels.mri), [mri, levels])
  return (
    <>
      <Image name="mri" volume={mri} windowLevel={levels.mri} />
      <Image name="us" volume={us} windowLevel={levels.us} toVolume={toVolume} opacity={mix} />
      {withEdges && <Layer name="edges" paint={edges} />}
    </>
  )
}

/** Fits the views to a grid, and centres them on a point, whenever those change. */
function useFraming(grid: Grid | undefined, point: Vec3 | undefined): void {
  const stepMm = grid && spacingMm(grid)[0]
  const fieldMm = grid && stepMm && 1.05 * stepMm * Math.max(...grid.size)
  const [x, y, z] = point ?? []
  useEffect(() => {
    if (fieldMm) navigation.setState({ fieldMm, stepMm })
  }, [fieldMm, stepMm])
  useEffect(() => {
    if (x !== undefined) jumpTo(navigation, [x, y!, z!])
  }, [x, y, z])
}

function useCaseFraming(record: CaseRecord): void {
  const chosen = useDatasets(({ landmark }) => record.landmarks.find(({ number }) => number === landmark))
  const kept = keptLandmarks(record).map(({ mri }) => mri)
  useFraming(record.grid, chosen?.mri ?? (kept.length > 0 ? centroid(kept) : gridCentre(record.grid)))
}

export function RegistrationViews({ record, ...images }: ViewsProps): ReactNode {
  useCaseFraming(record)
  return (
    <>
      <PlaneRow title="As acquired">
        <Fusion {...images} us={images.volumes.usAcquired} />
      </PlaneRow>
      <PlaneRow title={`Registered by the ${record.truth} truth`}>
        <Fusion {...images} us={images.volumes.us} />
      </PlaneRow>
    </>
  )
}

export function DeformationViews({ record, ...images }: ViewsProps): ReactNode {
  useCaseFraming(record)
  const preview = useCaseData(
    'datasetDeformation',
    record,
    useDatasets((state) => state.deformation),
  )
  const drawn = useMemo(
    () =>
      preview && {
        toVolume: pointMapper(preview.deformedToMri),
        error: mapPainter(preview.map, 'errorMm', ERROR_SCALE, ERROR_OPACITY),
        arrows: arrowPainter(preview.map),
      },
    [preview],
  )
  return (
    <>
      <PlaneRow title="The deformed ultrasound">
        {drawn && <Fusion {...images} us={images.volumes.us} toVolume={drawn.toVolume} />}
      </PlaneRow>
      <PlaneRow title="Its error, with arrows to the same anatomy in the MRI">
        <Image name="mri" volume={images.volumes.mri} windowLevel={images.levels.mri} />
        {drawn && <Layer name="overlay" paint={drawn.error} />}
        {drawn && <Layer name="arrows" paint={drawn.arrows} />}
      </PlaneRow>
    </>
  )
}

export function PatchViews({ record, levels }: ViewsProps): ReactNode {
  const index = useDatasets((state) => state.sample)
  const patches = useCaseData('datasetPatches', record, index)
  // Along the patch's own axes, so that the whole square shows.
  const planes = useMemo(() => anatomicalPlanes(record.grid.voxelToRas, 'radiological'), [record])
  useFraming(patches?.mri, patches ? gridCentre(patches.mri) : undefined)
  return (['mri', 'us'] as const).map((name) => (
    <PlaneRow key={name} title={name === 'mri' ? 'MRI patch' : 'Ultrasound patch'} planes={planes}>
      {patches && <Image name={name} volume={patches[name]} windowLevel={levels[name]} />}
    </PlaneRow>
  ))
}
