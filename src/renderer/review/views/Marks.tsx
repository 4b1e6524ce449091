import { useMemo, type ReactNode } from 'react'
import { millimetres } from '../../../core/display/words.ts'
import { invertTransform, pointMapper } from '../../../core/geometry/transform.ts'
import { distance, type Vec3 } from '../../../core/geometry/vec3.ts'
import { project } from '../../../core/viewing/slice-frame.ts'
import { Drawing } from '../../viewer/furniture.tsx'
import { useFrame } from '../../viewer/Layer.tsx'
import { sweepOf, useCase } from '../case/case-store.ts'
import { useShownUsToMri } from '../correction/preview-store.ts'
import { useLandmarkEditor } from '../landmarks/landmark-editor.ts'
import type { Pane } from './display-store.ts'
import { MARK_COLOURS } from './mark-colours.ts'
import { isNearSlice } from './mark-reach.ts'
import { useRuler } from './tools.ts'

const SHAPES = {
  us: 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  mri: 'M-6 0L0-6L6 0L0 6z',
  region: 'M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0M-11 0h8M3 0h8M0-11v8M0 3v8',
}

/** Apart, since the three kinds often mark nearly the same place. */
const LABEL_PLACES = {
  us: { x: 10, y: -8 },
  mri: { x: 10, y: 18 },
  region: { x: -10, y: -8, textAnchor: 'end' },
} as const

interface MarkProps {
  readonly kind: keyof typeof SHAPES
  readonly ras: Vec3
  readonly label?: string
  /** Drawn large, and on every slice: dashed, with its distance, when it is off this one. */
  readonly chosen?: boolean
  readonly faint?: boolean
  /** Drawn however far it is from the slice. */
  readonly solid: boolean
  readonly size?: number
}

function Mark({ kind, ras, label = '', chosen, faint, solid, size = 1 }: MarkProps): ReactNode {
  const frame = useFrame()
  const onSlice = solid || isNearSlice(frame, ras)
  if (!onSlice && !chosen) return null
  const { x, y, depthMm } = project(frame, ras)
  const shape = { d: SHAPES[kind], transform: `scale(${chosen ? 1.4 : size})`, fill: 'none' }
  return (
    <g transform={`translate(${x} ${y})`} opacity={faint ? 0.45 : 1} data-mark={kind}>
      <path {...shape} stroke="#000" strokeOpacity={0.6} strokeWidth={3.5} />
      <path {...shape} stroke={MARK_COLOURS[kind]} strokeWidth={1.5} strokeDasharray={onSlice ? undefined : '2 2'} />
      <text {...LABEL_PLACES[kind]} fill={MARK_COLOURS[kind]}>
        {onSlice ? label : `${label && `${label}, `}${millimetres(Math.abs(depthMm))} off this slice`}
      </text>
    </g>
  )
}

function Link({ from, to, ruler }: { from: Vec3; to: Vec3; ruler?: boolean }): ReactNode {
  const frame = useFrame()
  const [a, b] = [project(frame, from), project(frame, to)]
  const d = `M${a.x} ${a.y}L${b.x} ${b.y}`
  if (!ruler) return <path d={d} stroke="#fff" strokeOpacity={0.8} />
  return (
    <g fill="#fff" data-mark="ruler">
      <path d={d} stroke="#000" strokeOpacity={0.6} strokeWidth={3.5} />
      <path
        d={d}
        stroke="#fff"
        strokeWidth={1.5}
        strokeDasharray={[from, to].every((end) => isNearSlice(frame, end)) ? undefined : '4 3'}
      />
      <circle cx={a.x} cy={a.y} r={3} />
      <circle cx={b.x} cy={b.y} r={3} />
      <text x={b.x + 8} y={b.y - 8}>
        {millimetres(distance(from, to))}
      </text>
    </g>
  )
}

/** Landmarks, targets and the ruler. The MRI's points are drawn where the shown registration puts them. */
export function Marks({ content }: { content: Pane['content'] }): ReactNode {
  const frame = useFrame()
  const usToMri = useShownUsToMri()
  const landmarks = useCase((open) => sweepOf(open).landmarks)
  const targets = useCase(({ work }) => work.targets)
  const { selectedId, draft } = useLandmarkEditor()
  const { from, to } = useRuler()
  const placed = useMemo(() => {
    const toUs = pointMapper(invertTransform(usToMri))
    const drafts = draft ? [{ ...draft, id: 'draft', label: 'New', ignored: false }] : []
    return {
      pairs: [...landmarks, ...drafts].map((pair) => ({ ...pair, mri: pair.mri && toUs(pair.mri) })),
      targets: targets.map((target) => ({ ...target, ras: toUs(target.ras) })),
    }
  }, [usToMri, landmarks, targets, draft])
  const solid = content === '3d'
  const both = solid || content === 'fusion'
  return (
    <Drawing>
      {placed.targets.map(({ id, label, ras }) => (
        <Mark key={id} kind="region" {...{ ras, label, solid }} />
      ))}
      {placed.pairs.map(({ id, label, us, mri, ignored }) => {
        const chosen = id === (draft ? 'draft' : selectedId)
        const look = { solid, faint: ignored, size: solid ? 0.55 : 1 }
        const text = solid && !chosen ? '' : label
        // A fusion shows a pair wherever it shows the ultrasound's point.
        const paired = both && us && mri && (solid || chosen || isNearSlice(frame, us))
        return (
          <g key={id}>
            {paired && <Link from={us} to={mri} />}
            {us && content !== 'mri' && <Mark kind="us" ras={us} label={text} chosen={chosen} {...look} />}
            {mri && content === 'mri' && <Mark kind="mri" ras={mri} label={label} chosen={chosen} {...look} />}
            {paired && <Mark kind="mri" ras={mri} {...look} solid />}
          </g>
        )
      })}
      {from && (solid || [from, to ?? from].some((end) => isNearSlice(frame, end))) && (
        <Link from={from} to={to ?? from} ruler />
      )}
    </Drawing>
  )
}
