import { SUMS } from '../statistics/features.ts'

/** The features' sums, and the count of clipped samples. */
export const STRIP_SUMS = SUMS + 1

/** Bits that say what is wrong with a window. The last two leave it with no estimate. */
export const WINDOW_FLAGS = { clipped: 1, zeroFill: 2, noData: 4, tooCorrelated: 8 } as const
