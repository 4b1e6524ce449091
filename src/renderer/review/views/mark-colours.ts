/** None of these is on the error scale, and each kind of mark has its own shape besides. */
export const MARK_COLOURS = { us: '#ffffff', mri: '#4fd6ff', region: '#5df2a8', sweep: '#8bb0dc' }
