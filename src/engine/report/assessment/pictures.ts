import type { ErrorMap } from '../../../core/assessment/assessment.ts'
import type { LoadedCase } from '../../../core/cases/loaded-case.ts'
import { cssGradient, ERROR_SCALE, UNCERTAINTY_SCALE, type ColourScale } from '../../../core/display/colour-scales.ts'
import { html, svg, type Content, type Markup } from '../../../core/display/markup.ts'
import { NO_EVIDENCE, NO_EVIDENCE_CSS } from '../../../core/display/no-evidence.ts'
import { greyPicture, overlaidPicture, type Picture } from '../../../core/display/slice-pictures.ts'
import { ANATOMICAL_PLANES, pixelOf, sliceThrough, type Slice } from '../../../core/display/slice.ts'
import { defaultWindowLevel } from '../../../core/display/window-level.ts'
import { orientationLabel } from '../../../core/display/words.ts'
import { applyToPoint, invertAffine } from '../../../core/geometry/affine.ts'
import { affineTransform, chainTransforms } from '../../../core/geometry/transform.ts'
import { scale, type Vec3 } from '../../../core/geometry/vec3.ts'
import { encodePng, pngDataUrl } from '../png.ts'
import type { Frame } from '../../../core/display/sweep-frame.ts'

/** A place that the report pictures. */
export interface Site {
  readonly title: string
  readonly usRas: Vec3
  readonly caption: Content
}

const SIDE_PX = 192
const SCALE_BAR_MM = 10
const COLUMNS = ['Ultrasound', 'MRI as registered', 'Error', 'Uncertainty']

export const PICTURE_STYLE = html`<style>
.pictures { display: grid; grid-template-columns: 1.4em repeat(4, 1fr); gap: 3px; font-size: 0.85em; text-align: center; }
.pictures svg { display: block; width: 100%; background: #000; }
.plane { writing-mode: vertical-rl; rotate: 180deg; }
.legend { padding: 4px 6px 0; }
.legend.wide { grid-column: 2 / 4; text-align: left; }
.ramp { height: 10px; }
.ticks { display: flex; justify-content: space-between; font-size: 0.9em; }
.swatch { display: inline-block; width: 2em; height: 1em; margin-right: 0.4em; vertical-align: middle; }
</style>`

/** The site's mark, the patient's directions and a scale bar, outlined in black to show on any picture. */
function annotations(slice: Slice, site: Vec3): Markup {
  const [x, y] = pixelOf(slice, site).map((pixel) => pixel.toFixed(1))
  const [middle, far] = [SIDE_PX / 2, SIDE_PX - 6]
  const bar = ((SCALE_BAR_MM / slice.sideMm) * SIDE_PX).toFixed(1)
  const lines = `M${x} ${y}m4 0h7m-15 0h-7m11 4v7m0-15v-7M5 ${far + 1}h${bar}`
  const edges = [
    [scale(slice.right, -1), 6, middle + 3],
    [slice.right, far, middle + 3],
    [scale(slice.down, -1), middle, 11],
    [slice.down, middle, far + 2],
  ] as const
  return svg`<path d="${lines}" stroke="#000" stroke-width="2.2"/><path d="${lines}" stroke="#fff"/>
<g fill="#fff" stroke="#000" stroke-width="2" paint-order="stroke" font-size="9" text-anchor="middle">
${edges.map(([direction, left, top]) => svg`<text x="${left}" y="${top}">${orientationLabel(direction)}</text>`)}
<text x="5" y="${far - 3}" font-size="8" text-anchor="start">${SCALE_BAR_MM} mm</text></g>`
}

function panel(picture: Picture, description: string, marks: Markup): Markup {
  return svg`<svg viewBox="0 0 ${SIDE_PX} ${SIDE_PX}" role="img" aria-label="${description}"><image width="${SIDE_PX}" height="${SIDE_PX}" href="${pngDataUrl(encodePng(picture))}"/>${marks}</svg>`
}

function legend(colours: ColourScale): Markup {
  const ticks = colours.ticksMm.map((tick) => html`<span>${tick === colours.maxMm ? `≥${tick}` : tick}</span>`)
  return html`<div class="legend"><div class="ramp" style="background: ${cssGradient(colours)}"></div><div class="ticks">${ticks}</div>${colours.title}, mm</div>`
}

const LEGENDS = html`<div class="legend wide"><span class="swatch" style="background: ${NO_EVIDENCE_CSS}"></span>${NO_EVIDENCE.label}: inside the sweep, but no number can be given. Uncoloured MRI is outside the sweep, and was not assessed.</div>${[ERROR_SCALE, UNCERTAINTY_SCALE].map(legend)}`

/** Makes the figure of a site: three planes along the MRI's axes, each as ultrasound, MRI, error and uncertainty. */
export function sitePicturer({ mri, us, usToMri }: LoadedCase, map: ErrorMap, frame: Frame): (site: Site) => Markup {
  const frameToUs = affineTransform(invertAffine(frame.usToFrame))
  const frameToMri = chainTransforms(frameToUs, usToMri)
  const [mriRange, usRange] = [mri, us].map(defaultWindowLevel)
  return ({ title, usRas, caption }) => {
    const ras = applyToPoint(frame.usToFrame, usRas)
    const rows = ANATOMICAL_PLANES.map((axes) => {
      const slice = sliceThrough(axes, ras, frame.centre, frame.sideMm, SIDE_PX)
      const anatomy = greyPicture(slice, frameToMri, mri, mriRange)
      const marks = annotations(slice, ras)
      const panels = [
        greyPicture(slice, frameToUs, us, usRange),
        anatomy,
        overlaidPicture(slice, frameToUs, map, { valuesMm: map.errorMm, colours: ERROR_SCALE }, anatomy),
        overlaidPicture(slice, frameToUs, map, { valuesMm: map.uncertaintyMm, colours: UNCERTAINTY_SCALE }, anatomy),
      ].map((picture, column) => panel(picture, `${title}, ${axes.name.toLowerCase()}: ${COLUMNS[column]}`, marks))
      return html`<div class="plane">${axes.name}</div>${panels}`
    })
    return html`<figure><figcaption><h3>${title}</h3><p>${caption}</p></figcaption>
<div class="pictures"><div></div>${COLUMNS.map((column) => html`<div>${column}</div>`)}${rows}${LEGENDS}</div></figure>`
  }
}
