import type { ArrayType } from './compute.ts'

const PAGE_BYTES = 65536
/** A cache line, which also leaves room for a SIMD load that starts at an array's last element. */
const ALIGNMENT = 64

/** A stack of arrays in the kernels' shared memory. */
export class Heap {
  // The first page holds the kernels' own constants.
  private top = PAGE_BYTES
  /** Memory beyond this is still zero, and costs nothing until it is touched. */
  private highWater = PAGE_BYTES

  constructor(private readonly memory: WebAssembly.Memory) {}

  /** A zeroed array, whose `byteOffset` is its address for a kernel. */
  allocate<T>(Type: ArrayType<T>, length: number): T {
    const { top: start, highWater } = this
    const array = this.reserve(Type, length)
    // Shared memory is filled one element at a time, so the widest is the fastest.
    new Float64Array(this.memory.buffer).fill(0, start / 8, Math.min(this.top, highWater) / 8)
    return array
  }

  copyOf<T extends { set(values: ArrayLike<number>): void }>(Type: ArrayType<T>, values: ArrayLike<number>): T {
    const array = this.reserve(Type, values.length)
    array.set(values)
    return array
  }

  /** An array that holds whatever was there before, for a caller that writes all it reads. */
  reserve<T>(Type: ArrayType<T>, length: number): T {
    const start = this.top
    this.top += (Math.ceil((length * Type.BYTES_PER_ELEMENT) / ALIGNMENT) + 1) * ALIGNMENT
    const shortfall = this.top - this.memory.buffer.byteLength
    if (shortfall > 0) this.memory.grow(Math.ceil(shortfall / PAGE_BYTES))
    this.highWater = Math.max(this.highWater, this.top)
    return new Type(this.memory.buffer, start, length)
  }

  /** Frees whatever `work` allocated once it ends. */
  async scoped<Result>(work: () => Promise<Result>): Promise<Result> {
    const mark = this.top
    try {
      return await work()
    } finally {
      this.top = mark
    }
  }
}
