export const SAMPLE_ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  uint64: BigUint64Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
}

/** How a file stores one number. */
export type SampleType = keyof typeof SAMPLE_ARRAYS

export const bytesPerSample = (type: SampleType): number => SAMPLE_ARRAYS[type].BYTES_PER_ELEMENT

export function sampleTypeOf(array: ArrayBufferView): SampleType {
  return (Object.keys(SAMPLE_ARRAYS) as SampleType[]).find((type) => array instanceof SAMPLE_ARRAYS[type])!
}

export const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength)

/** Between big-endian and little-endian. Every machine that Electron runs on is little-endian. */
export function swapInPlace(bytes: Buffer, type: SampleType): Buffer {
  const width = bytesPerSample(type)
  return width === 1 ? bytes : width === 2 ? bytes.swap16() : width === 4 ? bytes.swap32() : bytes.swap64()
}
