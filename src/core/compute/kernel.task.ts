import type { Task } from './compute.ts'

/** Calls a kernel whose first two parameters are the start and end of a range. */
export const kernelTask: Task<{ kernel: string; args: number[] }> = {
  name: 'kernel',
  run: ({ kernel, args }, start, end, kernels) => void kernels[kernel](start, end, ...args),
}
