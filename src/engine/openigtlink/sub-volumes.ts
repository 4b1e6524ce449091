import { isDeepStrictEqual } from 'node:util'
import { voxelCount } from '../../core/geometry/grid.ts'
import type { Volume, Voxels } from '../../core/geometry/volume.ts'
import { forEachRow, type ImageHeader } from './image.ts'

/** A volume that arrives in blocks, in any order. */
export class SubVolumes {
  private voxels: Voxels | undefined
  private readonly covered: Uint8Array
  private missing: number
  private isSpoiled = false

  constructor(private readonly first: ImageHeader) {
    this.missing = voxelCount(first)
    this.covered = new Uint8Array(this.missing)
  }

  get heldBytes(): number {
    return this.covered.length + (this.voxels?.byteLength ?? 0)
  }

  get isFull(): boolean {
    return this.missing === 0
  }

  /** Null if any block was damaged. */
  get volume(): Volume | null {
    const { size, voxelToRas } = this.first
    return this.voxels && !this.isSpoiled ? { size, voxelToRas, voxels: this.voxels } : null
  }

  /**
   * Says whether the block belongs here: one on another grid, or with no new voxel, is the start of the next volume.
   * A damaged block (null) still takes its place, or the next sweep's block would fill the gap and mix two sweeps.
   */
  add(header: ImageHeader, values: Voxels | null): boolean {
    const { size, block } = header
    if (!isDeepStrictEqual({ ...header, block: null }, { ...this.first, block: null })) return false
    const { covered } = this
    const [width] = block.size
    let added = 0
    forEachRow(size, block, (start) => {
      for (let at = start; at < start + width; at++) added += 1 - covered[at]
      covered.fill(1, start, start + width)
    })
    if (added === 0) return false
    this.missing -= added
    if (!values) {
      this.isSpoiled = true
      return true
    }
    const voxels = (this.voxels ??= new (values.constructor as new (length: number) => Voxels)(covered.length))
    forEachRow(size, block, (to, from) => voxels.set(values.subarray(from, from + width), to))
    return true
  }
}
