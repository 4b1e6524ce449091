// Signed distances in millimetres, positive inside.

export function norm(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z)
}

/** An ellipsoid about the origin. Exact on its surface and close to it nearby. */
export function ellipsoid(x: number, y: number, z: number, rx: number, ry: number, rz: number): number {
  const radius = norm(x / rx, y / ry, z / rz)
  if (radius < 1e-6) return Math.min(rx, ry, rz)
  return (radius * (1 - radius)) / norm(x / (rx * rx), y / (ry * ry), z / (rz * rz))
}

/** A tube through nodes, each given as x, y, z and a radius. */
export function tube(x: number, y: number, z: number, nodes: readonly (readonly number[])[]): number {
  let inside = -Infinity
  for (let n = 1; n < nodes.length; n++) {
    const a = nodes[n - 1]
    const b = nodes[n]
    const dx = b[0] - a[0]
    const dy = b[1] - a[1]
    const dz = b[2] - a[2]
    const along = ((x - a[0]) * dx + (y - a[1]) * dy + (z - a[2]) * dz) / (dx * dx + dy * dy + dz * dz)
    const t = Math.min(1, Math.max(0, along))
    inside = Math.max(inside, a[3] + t * (b[3] - a[3]) - norm(x - a[0] - t * dx, y - a[1] - t * dy, z - a[2] - t * dz))
  }
  return inside
}

/** Both shapes, with the crease between them filled over `blendMm`. */
export function union(a: number, b: number, blendMm: number): number {
  const overlap = Math.max(0, blendMm - Math.abs(a - b))
  return Math.max(a, b) + (overlap * overlap) / (4 * blendMm)
}

/** What the shapes share, with its edge rounded over `blendMm`. */
export function intersection(a: number, b: number, blendMm: number): number {
  return -union(-a, -b, blendMm)
}
