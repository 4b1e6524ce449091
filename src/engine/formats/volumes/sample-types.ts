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

export type Samples = InstanceType<(typeof SAMPLE_ARRAYS)[SampleType]>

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

/** A copy of stored bytes, as numbers. */
export function samplesOf(bytes: Uint8Array, type: SampleType, littleEndian: boolean): Samples {
  const samples = new SAMPLE_ARRAYS[type](Math.floor(bytes.length / bytesPerSample(type)))
  bytesOf(samples).set(bytes.subarray(0, samples.byteLength))
  if (!littleEndian) swapInPlace(bytesOf(samples), type)
  return samples
}

export const numbersOf = (samples: ArrayLike<number | bigint>): number[] => Array.from(samples, Number)

export function integerType(signed: boolean, bits: number): SampleType | undefined {
  const type = `${signed ? 'int' : 'uint'}${bits}`
  return type in SAMPLE_ARRAYS ? (type as SampleType) : undefined
}
