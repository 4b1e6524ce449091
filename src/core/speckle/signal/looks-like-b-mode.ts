import { mean, median, quantile, sampleSkewness, standardDeviation } from 'simple-statistics'
import { cut, tiles, type Frame } from './frame.ts'

/** Over the trained range, an amplitude's deviation is at least 0.47 of its mean, and its skewness 0.8 of that. */
const [LEAST_CONTRAST, LEAST_SKEWNESS_PER_CONTRAST] = [0.4, 0.65]
/** There, its darkest twentieth lies below about half of its median. */
const LIGHTEST_DARK = 0.56
const TILES_ACROSS = 16
const SMALLEST_SIDE = 16
const FEWEST_TILES = 8
const FEWEST_LINES = 32

/**
 * Smoothing lowers speckle's contrast and fills its dark spots, and log compression takes its bright tail, whatever the type of the numbers.
 * Only the brighter parts show that: near black, grey levels are cut off into something much like an envelope.
 */
export function looksLikeBMode(frame: Frame): boolean {
  if (frame.lines < FEWEST_LINES) return false
  const side = (extent: number): number => Math.max(SMALLEST_SIDE, Math.floor(extent / TILES_ACROSS))
  const tile = { samples: side(frame.samples), lines: side(frame.lines) }
  const measured = tiles(frame, tile).flatMap((region) => {
    const { envelope, clipped } = cut(frame, region)
    const values = Array.from(envelope.filter((amplitude) => amplitude > 0))
    // Saturation takes the tail of a true envelope too.
    if (values.length < 0.75 * envelope.length || clipped.includes(1)) return []
    const level = mean(values)
    return {
      level,
      contrast: standardDeviation(values) / level,
      skewness: sampleSkewness(values) || 0,
      dark: quantile(values, 0.05) / median(values),
    }
  })
  if (measured.length < FEWEST_TILES) return false
  const brightest = measured.sort((a, b) => a.level - b.level).slice(0.75 * measured.length)
  const contrast = median(brightest.map((each) => each.contrast))
  const skewness = median(brightest.map((each) => each.skewness))
  const standardError = Math.sqrt(6 / (brightest.length * tile.samples * tile.lines))
  return (
    contrast < LEAST_CONTRAST ||
    median(brightest.map(({ dark }) => dark)) > LIGHTEST_DARK ||
    skewness + 3 * standardError < LEAST_SKEWNESS_PER_CONTRAST * contrast
  )
}
