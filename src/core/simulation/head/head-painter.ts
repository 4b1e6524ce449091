import { invertAffine, type Affine } from '../../geometry/affine.ts'
import { sampleLayers, type Layers } from '../layers.ts'
import { ramp, smoothNoise } from '../noise.ts'
import { Shape, SHAPE_COUNT } from './anatomy.ts'
import { intersection } from './shapes.ts'
import { TISSUES, type Tissue } from './tissues.ts'

const CORTEX_MM = 2.7

/** Mixes the tissues within a voxel by painting them over each other, from the outside in. */
export class TissuePainter {
  /** The properties of the mixture, in the order of `Tissue`. */
  readonly mixture = new Float64Array(5)

  constructor(
    protected readonly lattice: Float32Array,
    private readonly edgeMm: number,
  ) {}

  /** Paints the side of a boundary on which `insideMm` is positive. */
  protected paint(tissue: Tissue, insideMm: number, edgeMm = this.edgeMm): void {
    if (insideMm <= -0.5 * edgeMm) return
    const share = Math.min(1, 0.5 + insideMm / edgeMm)
    for (let n = 0; n < 5; n++) this.mixture[n] += share * (tissue[n] - this.mixture[n])
  }

  /** Scalp, the two tables of the skull with marrow between them, and the fluid within. */
  paintCoverings(skinMm: number, craniumMm: number, x: number, y: number, z: number): void {
    this.mixture.set(TISSUES.air)
    if (skinMm < -1) return
    const uneven = smoothNoise(this.lattice, 6, x / 9, y / 9, z / 13)
    this.paint(TISSUES.muscle, skinMm)
    this.paint(TISSUES.fat, Math.min(skinMm - 1.2, 4.6 + 0.5 * uneven - skinMm))
    this.paint(TISSUES.marrow, Math.min(skinMm - 9, 0.5 - 3 * Math.abs(uneven + 0.03 * skinMm)), 3)
    this.paint(TISSUES.bone, Math.min(skinMm - 5, craniumMm + 6.8))
    this.paint(TISSUES.marrow, 0.9 + 0.35 * uneven - Math.abs(craniumMm + 3.6), 2)
    this.paint(TISSUES.fluid, craniumMm)
  }
}

export class HeadPainter extends TissuePainter {
  private readonly at = new Float64Array(SHAPE_COUNT)
  private readonly rasToNode: Affine

  constructor(
    private readonly shapes: Layers,
    lattice: Float32Array,
    edgeMm: number,
  ) {
    super(lattice, edgeMm)
    this.rasToNode = invertAffine(shapes.voxelToRas)
  }

  paintHead(x: number, y: number, z: number): void {
    const { at, shapes, rasToNode: m } = this
    // The shapes' grid follows the RAS axes.
    const i = m[0] * x + m[3]
    const j = m[5] * y + m[7]
    const k = m[10] * z + m[11]
    const node = Math.round(i) + shapes.size[0] * (Math.round(j) + shapes.size[1] * Math.round(k))
    if (shapes.values[SHAPE_COUNT * node + Shape.skin] < -4) return this.paintCoverings(-4, -20, x, y, z)
    sampleLayers(shapes, i, j, k, at)
    if (at[Shape.cranium] < 1) {
      this.paintCoverings(at[Shape.skin], at[Shape.cranium], x, y, z)
      this.paint(TISSUES.fat, Math.min(at[Shape.stemOrEye] + 4, -at[Shape.cranium] - 7, at[Shape.skin] - 1))
      this.paint(TISSUES.fluid, Math.min(at[Shape.stemOrEye], at[Shape.skin] - 1))
      if (at[Shape.cranium] < 0) return
    }
    this.paint(TISSUES.sulcus, at[Shape.cranium] - 0.5)
    if (at[Shape.cerebrum] > -1) this.paintCerebrum(x, y, z)
    else this.paintCerebellum(y, z)
    this.paint(TISSUES.white, at[Shape.stemOrEye] - 1)
    this.paintVentricles(x, y, z)
  }

  private paintCerebrum(x: number, y: number, z: number): void {
    const { at } = this
    const fissure = Math.abs(at[Shape.midline]) + 2 * Math.max(0, at[Shape.bridge] + 1)
    const hemisphere = intersection(at[Shape.cerebrum], fissure - 1.3, 5)
    const below = Math.max(0, at[Shape.belowSulcus])
    const sulcus = Math.sqrt(at[Shape.fold] * at[Shape.fold] + below * below) - 0.55
    const pia = intersection(hemisphere, sulcus, 3.5)
    const callosum = ramp(at[Shape.bridge], -3, 0) * ramp(Math.abs(at[Shape.midline]), 12, 6)
    this.paint(TISSUES.falx, Math.min(0.5 - fissure, -at[Shape.bridge] - 8))
    this.paint(TISSUES.grey, pia)
    this.paint(TISSUES.white, pia - CORTEX_MM + 2.5 * callosum, 1.6)
    if (at[Shape.cerebrum] > 12) this.paint(TISSUES.deepGrey, at[Shape.nuclei], 2.5)
    const tumour = at[Shape.tumour]
    if (tumour < -12) return
    const mottle = smoothNoise(this.lattice, 7, x / 4.5, y / 4.5, z / 4.5)
    this.paint(TISSUES.oedema, Math.min(tumour + 3 + mottle, 3 * (pia - CORTEX_MM)), 6)
    this.paint(TISSUES.tumour, Math.min(tumour, 4 * pia + Math.max(0, 2 * tumour - 5)), 2.2)
    this.paint(TISSUES.tumourCore, Math.min(tumour - 4, 0.5 * tumour - 4.5 + 1.6 * mottle), 6)
  }

  private paintCerebellum(y: number, z: number): void {
    const depth = this.at[Shape.nuclei]
    const folium = Math.sin(26 * Math.atan2(z + 30, -y - 30 + 0.3 * Math.abs(this.at[Shape.midline])))
    this.paint(TISSUES.grey, depth - 2.5 * Math.max(0, -folium - 0.3))
    this.paint(TISSUES.white, depth - 10 + 5 * folium, 5)
  }

  private paintVentricles(x: number, y: number, z: number): void {
    const ventricle = this.at[Shape.ventricle]
    if (ventricle < -2) return
    this.paint(TISSUES.ependyma, ventricle + 0.9)
    this.paint(TISSUES.fluid, ventricle)
    this.paint(TISSUES.plexus, Math.min(ventricle - 3 + smoothNoise(this.lattice, 8, x / 3, y / 3, z / 3), -y - 20))
  }
}
