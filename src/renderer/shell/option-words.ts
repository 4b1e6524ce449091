/** What the form for opening files calls each of a case's command-line options. */
export const OPTION_LABELS = {
  landmarks: 'Landmark pairs',
  mriLandmarks: 'MRI landmarks',
  usLandmarks: 'Ultrasound landmarks',
  transform: 'Registration',
  landmarkSpace: 'Landmark coordinates',
  landmarkOrder: 'Order in a pair',
  transformDirection: 'The registration maps',
  matrixSpace: 'Coordinates of a bare matrix',
  fieldUnits: 'Units of a displacement field',
}

/** The engine's messages name their cure as an option. In the window it is a field of that form. */
export function inWindowWords(message: string): string {
  return message.replace(
    /(add )?(?<![\w-])--([a-z-]+)( (?:ras|lps|voxels|[a-z]+(?:-[a-z]+)+)\b)?/g,
    (whole, add, option: string) => {
      const field = option.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())
      const label = (OPTION_LABELS as Record<string, string | undefined>)[field]
      return label ? `${add ? 'set ' : ''}“${label}” in Open files` : whole
    },
  )
}
