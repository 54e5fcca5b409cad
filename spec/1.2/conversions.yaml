# yaml-language-server: $schema=../version.schema.json
# An integer becomes the nearest float. A float becomes an integer toward zero, held within the
# type's range, and NaN becomes 0.
conversions:
  unsigned32:
    float32:
      meaning: utof(join(a, 0))
      expansion: RoundFloat(0, 670, a)
      vectors: [[7, 7], [16777217, 16777216], [16777219, 16777220], [0xFFFFFFFF, 0x1p32], [0, 0]]
  signed32:
    float32:
      meaning: stof(join(a, -(a >> 31)))
      expansion: RoundFloat(a&0x80000000, 670, ite(a>>31 == 0, a, -a))
      vectors: [[-7, -7], [-16777219, -16777220], [2147483647, 0x1p31], [-2147483648, -0x1p31]]
  unsigned64:
    float32:
      meaning: utof(a)
      expansion: RoundWideFloat(0, 702, a)
      vectors: [[7, 7], [0x8000008000000000, 0x1p63], [0x8000008000000001, 0x1.000002p63], [0xFFFFFFFFFFFFFFFF, 0x1p64]]
  signed64:
    float32:
      meaning: stof(a)
      expansion: RoundWideFloat(hi(a)&0x80000000, 702, ite(hi(a)>>31 == 0, a, Negate(a)))
      vectors: [[-7, -7], [0x4000004000000001, 0x1.000002p62], [0x8000000000000000, -0x1p63]]
  truth32:
    float32: {meaning: "ite(a, 0x3F800000, 0)", vectors: [[0, 0], [1, 1]]}
  float32:
    float32: {meaning: "ite(feq(a, a), a, 0x7FC00000)", expansion: a, vectors: [[1.5, 1.5], [-0.0, -0.0], [0xFFC00001, nan], [0x1p-149, 0x1p-149]]}
    truth32: {meaning: "!feq(a, 0)", expansion: a<<1 != 0, vectors: [[-0.0, 0], [0x1p-149, 1], [nan, 1]]}
    unsigned32:
      meaning: ite(hi(ftou(a)) == 0, lo(ftou(a)), 0xFFFFFFFF)
      expansion: ite(a < 0x3F800000 || a > 0x7F800000, 0, ite(a >= 0x4F800000, 0xFFFFFFFF, Shr(FloatDigits(a), 158-a>>23)))
      vectors: [[7.9, 7], [-1.5, 0], [4294967040, 4294967040], [0x1p32, 0xFFFFFFFF], [inf, 0xFFFFFFFF], [nan, 0]]
    signed32:
      meaning: |
        whole := ftos(a)
        ite(slt(whole, 0xFFFFFFFF80000000), 0x80000000, ite(slt(0x7FFFFFFF, whole), 0x7FFFFFFF, lo(whole)))
      expansion: |
        magnitude := a & 0x7FFFFFFF
        whole := Shr(FloatDigits(a), 158-magnitude>>23)
        inRange := ite(magnitude >= 0x4F000000, 0x7FFFFFFF+a>>31, ite(a>>31 == 0, whole, -whole))
        ite(magnitude < 0x3F800000 || magnitude > 0x7F800000, 0, inRange)
      vectors: [[-7.9, -7], [-0.5, 0], [2147483520, 2147483520], [0x1p31, 2147483647], [-inf, -2147483648], [nan, 0]]
    unsigned64:
      meaning: ftou(a)
      expansion: |
        whole := Shr(join(0, FloatDigits(a)), 190-a>>23)
        ite(a < 0x3F800000 || a > 0x7F800000, 0, ite(a >= 0x5F800000, 0xFFFFFFFFFFFFFFFF, whole))
      vectors: [[7.9, 7], [-1.5, 0], [0x1.8p63, 0xC000000000000000], [0x1p64, 0xFFFFFFFFFFFFFFFF], [nan, 0]]
    signed64:
      meaning: ftos(a)
      expansion: |
        magnitude := a & 0x7FFFFFFF
        whole := Shr(join(0, FloatDigits(a)), 190-magnitude>>23)
        limit := join(ite(a>>31 == 0, 0xFFFFFFFF, 0), 0x7FFFFFFF+a>>31)
        inRange := ite(magnitude >= 0x5F000000, limit, ite(a>>31 == 0, whole, Negate(whole)))
        ite(magnitude < 0x3F800000 || magnitude > 0x7F800000, 0, inRange)
      vectors: [[-7.9, -7], [0x1.8p62, 0x6000000000000000], [0x1p63, 0x7FFFFFFFFFFFFFFF], [-inf, 0x8000000000000000], [nan, 0]]
