declare module '@cornerstonejs/dicom-codec' {
  interface ImageInfo {
    rows: number
    columns: number
    bitsAllocated: number
    samplesPerPixel: number
    signed: boolean
    pixelRepresentation: number
  }

  const codec: {
    hasCodec(transferSyntax: string): boolean
    decode(frame: Uint8Array, info: ImageInfo, transferSyntax: string): Promise<{ imageFrame: ArrayBufferView }>
  }
  export default codec
}
