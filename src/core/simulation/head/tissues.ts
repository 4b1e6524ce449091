/** Brightness in FLAIR and T1, then the three layers of `Acoustics`: scatter, reflection and bone. */
export type Tissue = readonly [flair: number, t1: number, scatter: number, reflection: number, bone: number]

export const TISSUES = {
  air: [0, 0, 0, 0, 1],
  fat: [150, 215, 1, 0, 1],
  muscle: [58, 78, 1, 0, 1],
  bone: [10, 12, 1, 0, 1],
  marrow: [70, 110, 1, 0, 1],
  fluid: [16, 30, 0.25, 0, 0],
  /** Fluid crossed by the pia and its vessels, which is why sulci are bright in ultrasound. */
  sulcus: [26, 38, 1.2, 1, 0],
  falx: [45, 62, 1.5, 1.3, 0],
  ependyma: [135, 120, 1.2, 0.6, 0],
  plexus: [85, 85, 3.5, 0.2, 0],
  grey: [122, 96, 0.8, 0, 0],
  deepGrey: [108, 116, 0.95, 0, 0],
  white: [90, 146, 1.05, 0, 0],
  oedema: [150, 116, 1.5, 0, 0],
  tumour: [195, 76, 2.9, 0, 0],
  tumourCore: [150, 56, 1.7, 0, 0],
} as const satisfies Record<string, Tissue>
