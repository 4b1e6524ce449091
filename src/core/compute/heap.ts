import type { ArrayType } from './compute.ts'

const PAGE_BYTES = 65536
/** A cache line, which also leaves room for a SIMD load that starts at an array's last element. */
const ALIGNMENT = 64

/** A stack of arrays in the kernels' shared memory. */
export class Heap {
  // The first page holds the kernels' own constants.
  private top = PAGE_BYTES

  constructor(private readonly memory: WebAssembly.Memory) {}

  /** A zeroed array, whose `byteOffset` is its address for a kernel. */
  allocate<T>(Type: ArrayType<T>, length: number): T {
    const start = this.top
    const reusedEnd = this.memory.buffer.byteLength
    this.top += (Math.ceil((length * Type.BYTES_PER_ELEMENT) / ALIGNMENT) + 1) * ALIGNMENT
    if (this.top > reusedEnd) this.memory.grow(Math.ceil((this.top - reusedEnd) / PAGE_BYTES))
    new Uint8Array(this.memory.buffer, start, Math.min(this.top, reusedEnd) - start).fill(0)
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
