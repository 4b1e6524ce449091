import { MRI_COLOUR } from '../../viewer/paint-edges.ts'

/** None of these is on the error scale, and each kind of mark has its own shape besides. */
export const MARK_COLOURS = { us: '#ffffff', mri: MRI_COLOUR, region: '#5df2a8', sweep: '#8bb0dc' }
