import type { ErrorMap } from '../../../core/assessment/assessment.ts'
import type { LoadedCase } from '../../../core/cases/loaded-case.ts'
import { cssGradient, ERROR_SCALE, UNCERTAINTY_SCALE, type ColourScale } from '../../../core/display/colour-scales.ts'
import { html, svg, type Markup } from '../../../core/display/markup.ts'
import { NO_EVIDENCE, NO_EVIDENCE_CSS } from '../../../core/display/no-evidence.ts'
import { greyPicture, nearestVoxels, overlaidPicture, type Picture } from '../../../core/display/slice-pictures.ts'
import { defaultWindowLevel } from '../../../core/display/window-level.ts'
import { orientationLabel } from '../../../core/display/words.ts'
import { applyToVector, IDENTITY, type Affine } from '../../../core/geometry/affine.ts'
import { scale, type Vec3 } from '../../../core/geometry/vec3.ts'
import { framesAround } from '../../../core/viewing/frame-around.ts'
import { anatomicalPlanes, planesInUs } from '../../../core/viewing/planes.ts'
import { rasterOf } from '../../../core/viewing/raster.ts'
import { project, scaleBarMm, type SliceFrame } from '../../../core/viewing/slice-frame.ts'
import { encodePng, pngDataUrl } from '../png.ts'
import { captionOf, type Site } from './sites.ts'

const SIDE_PX = 176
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
function annotations(frame: SliceFrame, site: Vec3, usToPatient: Affine): Markup {
  const { x, y } = project(frame, site)
  const [middle, far] = [SIDE_PX / 2, SIDE_PX - 6]
  const barMm = scaleBarMm((SIDE_PX / 4) * frame.mmPerPixel)
  const lines = `M${x.toFixed(1)} ${y.toFixed(1)}m4 0h7m-15 0h-7m11 4v7m0-15v-7M5 ${far + 1}h${(barMm / frame.mmPerPixel).toFixed(1)}`
  const edges = [
    [scale(frame.right, -1), 6, middle + 3],
    [frame.right, far, middle + 3],
    [frame.up, middle, 11],
    [scale(frame.up, -1), middle, far + 2],
  ] as const
  return svg`<path d="${lines}" stroke="#000" stroke-width="2.2"/><path d="${lines}" stroke="#fff"/>
<g fill="#fff" stroke="#000" stroke-width="2" paint-order="stroke" font-size="9" text-anchor="middle">
${edges.map(([direction, left, top]) => svg`<text x="${left}" y="${top}">${orientationLabel(applyToVector(usToPatient, direction))}</text>`)}
<text x="5" y="${far - 3}" font-size="8" text-anchor="start">${barMm} mm</text></g>`
}

function panel(picture: Picture, description: string, marks: Markup): Markup {
  return svg`<svg viewBox="0 0 ${SIDE_PX} ${SIDE_PX}" role="img" aria-label="${description}"><image width="${SIDE_PX}" height="${SIDE_PX}" href="${pngDataUrl(encodePng(picture))}"/>${marks}</svg>`
}

function legend(colours: ColourScale): Markup {
  const ticks = colours.ticksMm.map((tick) => html`<span>${tick === colours.maxMm ? `≥${tick}` : tick}</span>`)
  return html`<div class="legend"><div class="ramp" style="background: ${cssGradient(colours)}"></div><div class="ticks">${ticks}</div>${colours.title}, mm</div>`
}

const LEGENDS = html`<div class="legend wide"><span class="swatch" style="background: ${NO_EVIDENCE_CSS}"></span>${NO_EVIDENCE.label}: inside the sweep, but no number can be given. Uncoloured MRI is outside the sweep, and was not assessed.</div>${[ERROR_SCALE, UNCERTAINTY_SCALE].map(legend)}`

/** Makes the figure of a site: three anatomical planes, each as ultrasound, MRI, error and uncertainty. */
export function sitePicturer(
  { mri, us, usToMri }: LoadedCase,
  map: ErrorMap,
  sweepPoints: readonly Vec3[],
  usToPatient: Affine,
): (site: Site) => Markup {
  const planes = planesInUs(anatomicalPlanes(IDENTITY, 'radiological'), usToPatient)
  const [mriRange, usRange] = [mri, us].map(defaultWindowLevel)
  return (site) => {
    const { title, usRas } = site
    const rows = framesAround(planes, usRas, sweepPoints, SIDE_PX).map((frame, row) => {
      const { name } = planes[row]
      const anatomy = greyPicture(rasterOf(mri, frame, usToMri), mriRange)
      const voxels = nearestVoxels(map, frame)
      const marks = annotations(frame, usRas, usToPatient)
      const panels = [
        greyPicture(rasterOf(us, frame), usRange),
        anatomy,
        overlaidPicture(anatomy, voxels, map, map.errorMm, ERROR_SCALE),
        overlaidPicture(anatomy, voxels, map, map.uncertaintyMm, UNCERTAINTY_SCALE),
      ].map((picture, column) => panel(picture, `${title}, ${name.toLowerCase()}: ${COLUMNS[column]}`, marks))
      return html`<div class="plane">${name}</div>${panels}`
    })
    return html`<figure><figcaption><h3>${title}</h3><p>${captionOf(site)}</p></figcaption>
<div class="pictures"><div></div>${COLUMNS.map((column) => html`<div>${column}</div>`)}${rows}${LEGENDS}</div></figure>`
  }
}
