import { quantile } from 'simple-statistics'
import { InputError } from '../../job/input-error.ts'
import { seededRandom } from '../../numeric/random.ts'
import { DEFAULT_OVERLAP_PERCENT } from '../choices.ts'
import type { Extent, MapSettings } from '../settings.ts'
import { correlationLengths } from '../signal/correlation.ts'
import { cut, FEWEST_SAMPLES, tiles, type Frame } from '../signal/frame.ts'
import { flatten } from '../signal/gain.ts'

/** Window (row, column) starts at sample row × step.samples of line column × step.lines. Maps run down the rows first. */
export interface Windows {
  readonly window: Extent
  readonly step: Extent
  readonly rows: number
  readonly columns: number
}

const [FEWEST_CELLS, MOST_CELLS] = [16, 32]
const MOST_WINDOWS = 2_000_000
const PROBES = 12

/** A tenth of the frame each way, kept between 16 and 32 resolution cells and to a quarter of the frame. */
function chooseWindow(frame: Frame): Extent {
  const probe = { samples: Math.min(frame.samples, 192), lines: Math.min(frame.lines, 24) }
  const random = seededRandom('probes')
  const all = tiles(frame, probe)
  const cells = all
    .filter((_, n) => n === all.length >> 1 || random.uniform() < PROBES / all.length)
    .map((region) => correlationLengths(flatten(cut(frame, region), probe)))
  // Edges and reflectors only ever lengthen the correlation, so the shorter ones show the resolution cell.
  const typical = (axis: keyof Extent): number =>
    quantile(
      cells.map((lengths) => lengths[axis]),
      0.25,
    )
  const cell = { samples: typical('samples'), lines: typical('lines') }
  const side = (axis: keyof Extent): number =>
    Math.min(frame[axis] / 4, MOST_CELLS * cell[axis], Math.max(frame[axis] / 10, FEWEST_CELLS * cell[axis]))
  const lines = Math.ceil(side('lines'))
  // A frame of few lines makes up for them in depth.
  const wanted = Math.max(
    side('samples'),
    Math.min(frame.samples / 4, (FEWEST_CELLS ** 2 * cell.samples * cell.lines) / lines),
  )
  const samples = Math.min(frame.samples, Math.ceil(Math.max(wanted, FEWEST_SAMPLES / lines)))
  return { samples, lines: Math.min(frame.lines, Math.max(lines, Math.ceil(FEWEST_SAMPLES / samples))) }
}

export function placeWindows(
  frame: Frame,
  { window = chooseWindow(frame), overlapPercent = DEFAULT_OVERLAP_PERCENT }: MapSettings,
): Windows {
  const size = `${window.samples} samples × ${window.lines} lines`
  if (window.samples > frame.samples || window.lines > frame.lines)
    throw new InputError(
      `A window of ${size} is larger than the frame, which is ${frame.samples} × ${frame.lines}. Choose a smaller one.`,
    )
  if (window.samples * window.lines < FEWEST_SAMPLES)
    throw new InputError(`A window of ${size} is too small: it needs at least ${FEWEST_SAMPLES} samples.`)
  const stepOf = (extent: number): number => Math.max(1, Math.round(extent * (1 - overlapPercent / 100)))
  const step = { samples: stepOf(window.samples), lines: stepOf(window.lines) }
  const rows = Math.floor((frame.samples - window.samples) / step.samples) + 1
  const columns = Math.floor((frame.lines - window.lines) / step.lines) + 1
  if (rows * columns > MOST_WINDOWS)
    throw new InputError(
      `That makes ${rows * columns} windows, and the limit is ${MOST_WINDOWS}. Lower the overlap, or enlarge the window.`,
    )
  return { window, step, rows, columns }
}

/** The window whose middle is nearest to a point of the frame, or -1 in the margin that no middle reaches. */
export function windowAt({ window, step, rows, columns }: Windows, sample: number, line: number): number {
  const row = Math.round((sample - window.samples / 2) / step.samples)
  const column = Math.round((line - window.lines / 2) / step.lines)
  return row >= 0 && row < rows && column >= 0 && column < columns ? column * rows + row : -1
}
