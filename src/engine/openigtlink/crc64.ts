/** ECMA-182, most significant bit first, with no initial or final inversion. */
const POLYNOMIAL = 0x42f0e1eba9ea3693n

/** For each of eight positions in a word and each byte there, the high and the low half of its remainder. */
const TABLE = new Int32Array(8 * 256 * 2)
for (let byte = 0; byte < 256; byte++) {
  let remainder = BigInt(byte) << 56n
  for (let position = 0; position < 8; position++) {
    for (let bit = 0; bit < 8; bit++)
      remainder = BigInt.asUintN(64, remainder << 1n) ^ (POLYNOMIAL * (remainder >> 63n))
    TABLE.set([Number(remainder >> 32n), Number(remainder & 0xffffffffn)], 512 * position + 2 * byte)
  }
}

/** Takes eight bytes a step, in two 32-bit halves, so that it keeps up with a sweep as it arrives. */
export class Crc64 {
  private readonly halves = new Int32Array(2)

  update(bytes: Uint8Array): this {
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const table = TABLE
    let high = this.halves[0]
    let low = this.halves[1]
    let at = 0
    for (const last = bytes.length - 8; at <= last; at += 8) {
      high ^= words.getInt32(at)
      low ^= words.getInt32(at + 4)
      const a = 3584 + ((high >>> 23) & 510)
      const b = 3072 + ((high >>> 15) & 510)
      const c = 2560 + ((high >>> 7) & 510)
      const d = 2048 + ((high << 1) & 510)
      const e = 1536 + ((low >>> 23) & 510)
      const f = 1024 + ((low >>> 15) & 510)
      const g = 512 + ((low >>> 7) & 510)
      const h = (low << 1) & 510
      high = table[a] ^ table[b] ^ table[c] ^ table[d] ^ table[e] ^ table[f] ^ table[g] ^ table[h]
      low = table[a + 1] ^ table[b + 1] ^ table[c + 1] ^ table[d + 1]
      low ^= table[e + 1] ^ table[f + 1] ^ table[g + 1] ^ table[h + 1]
    }
    for (; at < bytes.length; at++) {
      const entry = 2 * ((high >>> 24) ^ bytes[at])
      high = ((high << 8) | (low >>> 24)) ^ table[entry]
      low = (low << 8) ^ table[entry + 1]
    }
    this.halves[0] = high
    this.halves[1] = low
    return this
  }

  get value(): bigint {
    return (BigInt(this.halves[0] >>> 0) << 32n) | BigInt(this.halves[1] >>> 0)
  }
}
