# yaml-language-server: $schema=../version.schema.json
# A register holds a float's bits, and any NaN pattern there is the one NaN. Only a store and Bits
# can tell patterns apart, so only they settle a NaN's bits. Meanings settle them everywhere.
types:
  F32:
    kind: float
    bits: 32
    register: U32
    doc: >-
      An IEEE 754 binary32 number. Each operation rounds once, to nearest with ties to even, and keeps
      subnormals, infinities and the sign of zero. There is one NaN, which a store writes as 0x7FC00000.
    store:
      meaning: ite(feq(a, a), a, 0x7FC00000)
      expansion: ite(a&0x7FFFFFFF > 0x7F800000, 0x7FC00000, a)
      vectors: [[-1.5, 0xBFC00000], [-inf, 0xFF800000], [0x7F800001, 0x7FC00000], [0xFFFFFFFF, 0x7FC00000]]
  Vec2F32: {kind: float, bits: 32, lanes: 2, register: U32, doc: Two F32 lanes in order.}
  Vec4F32: {kind: float, bits: 32, lanes: 4, register: U32, doc: Four F32 lanes in order.}
