/** The normal quantile that leaves 5% on each side. */
const NORMAL_95 = 1.645

/** The lower end of the 90% interval of a vector's length, when each of its components is uncertain by `sigmaMm`. */
export function lowerLength(lengthMm: number, sigmaMm: number): number {
  return Math.max(0, lengthMm - NORMAL_95 * sigmaMm)
}

/**
 * The upper end. Error across the vector lengthens it too, so an estimate of zero still has a bound of 2.8 sigma.
 * This follows the 95% quantile of the non-central chi distribution in three dimensions to within 1%.
 */
export function upperLength(lengthMm: number, sigmaMm: number): number {
  const ratio = lengthMm / sigmaMm
  const across = 2.1 + 3.01 / (1 + ratio * (1.2 + 0.4 * ratio))
  return sigmaMm * Math.sqrt((ratio + NORMAL_95) ** 2 + across)
}
