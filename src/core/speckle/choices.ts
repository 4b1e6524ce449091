// Apart from the schemas, so that the command line can list these without loading zod.

export const SIGNALS = { envelope: 'Linear envelope', rf: 'RF', iq: 'IQ', bmode: 'B-mode' } as const
export type Signal = keyof typeof SIGNALS

/** Where Q lies when the file doesn't say: after each I sample, or after each line of I samples. */
export const IQ_LAYOUTS = ['samples', 'lines'] as const

/** `envelope` adds Rayleigh noise after detection, as the paper seems to; `complex` adds it before, as a scanner does. */
export const NOISE_MODELS = ['envelope', 'complex'] as const
export type NoiseModel = (typeof NOISE_MODELS)[number]

export const DEFAULT_OVERLAP_PERCENT = 90
export const WEIGHT_SAMPLES = 50
