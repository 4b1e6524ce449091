/** In dicom-parser's spelling. */
export const TAG = {
  transferSyntax: 'x00020010',
  modality: 'x00080060',
  seriesDescription: 'x0008103e',
  spacingBetweenSlices: 'x00180088',
  frameTime: 'x00181063',
  frameTimeVector: 'x00181065',
  seriesUid: 'x0020000e',
  seriesNumber: 'x00200011',
  position: 'x00200032',
  orientation: 'x00200037',
  planePosition: 'x00209113',
  planeOrientation: 'x00209116',
  positionInVolume: 'x00209301',
  orientationInVolume: 'x00209302',
  volumeToTable: 'x0020930a',
  planePositionInVolume: 'x0020930e',
  planeOrientationInVolume: 'x0020930f',
  samplesPerPixel: 'x00280002',
  photometric: 'x00280004',
  numberOfFrames: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  pixelSpacing: 'x00280030',
  bitsAllocated: 'x00280100',
  bitsStored: 'x00280101',
  pixelRepresentation: 'x00280103',
  rescaleIntercept: 'x00281052',
  rescaleSlope: 'x00281053',
  pixelMeasures: 'x00289110',
  pixelValueTransformation: 'x00289145',
  sharedGroups: 'x52009229',
  perFrameGroups: 'x52009230',
  pixelData: 'x7fe00010',
}

export const SYNTAX = {
  implicit: '1.2.840.10008.1.2',
  explicit: '1.2.840.10008.1.2.1',
  deflated: '1.2.840.10008.1.2.1.99',
  bigEndian: '1.2.840.10008.1.2.2',
}

export const isUncompressed = (syntax: string): boolean =>
  [SYNTAX.implicit, SYNTAX.explicit, SYNTAX.bigEndian].includes(syntax)
