import { useEffect, useRef, type CSSProperties, type PointerEvent, type ReactNode } from 'react'
import type { Picture } from '../../core/display/slice-pictures.ts'
import type { Extent, Region } from '../../core/speckle/settings.ts'
import { REGION_NAMES, useSpeckle } from './speckle-store.ts'
import { placeRegion } from './speckle-work.ts'
import classes from './Speckle.module.css'

export type Place = readonly [sample: number, line: number]

interface FrameViewProps {
  readonly label: string
  readonly picture: Picture | null
  readonly extent: Extent
  readonly onHover: (place: Place | null) => void
}

function paint(canvas: HTMLCanvasElement, { width, height, channels, pixels }: Picture): void {
  const image = new ImageData(width, height)
  for (let at = 0; at < image.data.length; at++)
    image.data[at] = at % 4 === 3 ? 255 : pixels[(at >> 2) * channels + ((at % 4) % channels)]
  canvas.getContext('2d')!.putImageData(image, 0, 0)
}

function outline({ samples, lines, ellipse }: Region, extent: Extent): CSSProperties {
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`
  return {
    top: share(samples[0], extent.samples),
    height: share(samples[1] - samples[0], extent.samples),
    left: share(lines[0], extent.lines),
    width: share(lines[1] - lines[0], extent.lines),
    borderRadius: ellipse ? '50%' : 0,
  }
}

/** A picture of the frame with the regions on it. Dragging draws the active one. */
export function FrameView({ label, picture, extent, onHover }: FrameViewProps): ReactNode {
  const { regions, active, ellipse } = useSpeckle()
  const canvas = useRef<HTMLCanvasElement>(null)
  const drag = useRef<{ start: Place; region?: Region } | null>(null)
  useEffect(() => {
    if (picture) paint(canvas.current!, picture)
  }, [picture])
  if (!picture) return <div />

  const placeOf = ({ clientX, clientY, currentTarget }: PointerEvent): Place => {
    const { top, left, width, height } = currentTarget.getBoundingClientRect()
    const index = (share: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(share * count)))
    return [index((clientY - top) / height, extent.samples), index((clientX - left) / width, extent.lines)]
  }
  const move = (event: PointerEvent): void => {
    const place = placeOf(event)
    onHover(place)
    if (!drag.current) return
    const { start } = drag.current
    const [samples, lines] = [0, 1].map(
      (axis) => [Math.min(start[axis], place[axis]), Math.max(start[axis], place[axis]) + 1] as const,
    )
    drag.current.region = { samples, lines, ellipse }
    placeRegion(active, drag.current.region, true)
  }
  const finish = (): void => {
    const region = drag.current?.region
    drag.current = null
    if (!region) return
    placeRegion(active, region)
    // The second drag makes the region to compare with.
    useSpeckle.setState({ active: REGION_NAMES.find((name) => name !== active && !regions[name]) ?? active })
  }
  return (
    <div className={classes.view}>
      <figure
        aria-label={label}
        className={classes.picture}
        style={{ '--aspect': picture.width / picture.height } as CSSProperties}
        onPointerDown={(event) => {
          if (event.button !== 0) return
          event.currentTarget.setPointerCapture(event.pointerId)
          drag.current = { start: placeOf(event) }
        }}
        onPointerMove={move}
        onLostPointerCapture={finish}
        onPointerLeave={() => onHover(null)}
      >
        <canvas ref={canvas} width={picture.width} height={picture.height} />
        {REGION_NAMES.map(
          (name) =>
            regions[name] && (
              <div
                key={name}
                className={classes.region}
                data-active={name === active || undefined}
                style={outline(regions[name].region, extent)}
              >
                <span>{name}</span>
              </div>
            ),
        )}
      </figure>
    </div>
  )
}
