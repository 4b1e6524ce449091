import { z } from 'zod'
import { IQ_LAYOUTS, SIGNALS, type Signal } from './choices.ts'

/** A file, and what the user says it holds. */
export const sourceSchema = z.object({
  path: z.string(),
  signal: z.enum(Object.keys(SIGNALS) as Signal[]),
  /** Vouches for values that look like display grey levels. */
  linear: z.boolean().optional(),
  /** The axes in the order that the file lists them, such as `lines,samples`. */
  axes: z.string().optional(),
  iqLayout: z.enum(IQ_LAYOUTS).optional(),
  /** For RF, as a share of the sampling rate. */
  highPass: z.number().min(0).max(0.5).optional(),
})

const span = z.tuple([z.int().min(0), z.int().min(1)]).readonly()

/** Indices count from 0, and each end is left out. An ellipse fills the box. */
export const regionSchema = z.object({ samples: span, lines: span, ellipse: z.boolean().optional() })

export const extentSchema = z.object({ samples: z.int().min(1), lines: z.int().min(1) })

export const mapSettingsSchema = z.object({
  window: extentSchema.optional(),
  overlapPercent: z.number().min(0).max(99).optional(),
  weightSamples: z.int().min(2).max(1000).optional(),
})

export type Source = z.infer<typeof sourceSchema>
export type Region = z.infer<typeof regionSchema>
export type Extent = z.infer<typeof extentSchema>
export type MapSettings = z.infer<typeof mapSettingsSchema>
