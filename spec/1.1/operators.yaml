# yaml-language-server: $schema=../version.schema.json
binary:
  Min:
    doc: Gives the lesser operand.
    types:
      U32:
        meaning: ite(a < b, a, b)
        expansion: ite(a < b, a, b)
        range: [{min: "Min(aMin, bMin)", max: "Min(aMax, bMax)"}]
        laws: ["Min(a, b) == Min(b, a)", "Add(Min(a, b), Max(a, b)) == Add(a, b)"]
        vectors: [[3, 5, 3], [0x80000000, 1, 1]]
      I32:
        meaning: ite(slt(a, b), a, b)
        expansion: ite(Lt.I32(a, b) != 0, a, b)
        laws: ["Add(Min(a, b), Max(a, b)) == Add(a, b)"]
        vectors: [[3, 5, 3], [1, -1, -1]]
      U64:
        meaning: ite(a < b, a, b)
        expansion: ite(Lt(a, b) != 0, a, b)
        laws: ["Add(Min(a, b), Max(a, b)) == Add(a, b)"]
        vectors: [[0xFFFFFFFF, 0x100000000, 0xFFFFFFFF], [0x8000000000000000, 1, 1]]
  Max:
    doc: Gives the greater operand.
    types:
      U32:
        meaning: ite(a < b, b, a)
        expansion: ite(a < b, b, a)
        range: [{min: "Max(aMin, bMin)", max: "Max(aMax, bMax)"}]
        laws: ["Max(a, b) == Max(b, a)", "Max(a, 0) == a"]
        vectors: [[3, 5, 5], [0x80000000, 1, 0x80000000]]
      I32:
        meaning: ite(slt(a, b), b, a)
        expansion: ite(Lt.I32(a, b) != 0, b, a)
        laws: ["Max(a, 0x80000000) == a"]
        vectors: [[3, 5, 5], [1, -1, 1]]
      U64:
        meaning: ite(a < b, b, a)
        expansion: ite(Lt(a, b) != 0, b, a)
        laws: ["Max(a, b) == Max(b, a)"]
        vectors: [[0xFFFFFFFF, 0x100000000, 0x100000000], [0x8000000000000000, 1, 0x8000000000000000]]
  RotateLeft:
    doc: Rotates left by a U32 count, taken modulo the width.
    right: U32
    types:
      U32:
        meaning: a<<(b&31) | a>>(32-b&31)
        expansion: Shl(a, b) | Shr(a, -b)
        laws: ["RotateRight(RotateLeft(a, b), b) == a"]
        vectors: [[0x80000001, 1, 3], [0x12345678, 32, 0x12345678], [0x12345678, 36, 0x23456781]]
      U64:
        meaning: a<<(b&63) | a>>(64-b&63)
        expansion: |
          low := ite(b&32 == 0, lo(a), hi(a))
          high := ite(b&32 == 0, hi(a), lo(a))
          join(Shl(low, b)|Shr(high>>1, ^b), Shl(high, b)|Shr(low>>1, ^b))
        laws: ["RotateLeft(a, 13) == RotateRight(a, 51)"]
        vectors: [[0x8000000080000000, 1, 0x100000001], [0x100000002, 32, 0x200000001], [5, 64, 5], [5, 100, 0x5000000000]]
  RotateRight:
    doc: Rotates right by a U32 count, taken modulo the width.
    right: U32
    types:
      U32:
        meaning: a>>(b&31) | a<<(32-b&31)
        expansion: Shr(a, b) | Shl(a, -b)
        laws: ["RotateRight(a, b) == RotateLeft(a, Negate(b))"]
        vectors: [[3, 1, 0x80000001], [0x12345678, 32, 0x12345678], [0x12345678, 36, 0x81234567]]
      U64:
        meaning: a>>(b&63) | a<<(64-b&63)
        expansion: RotateLeft(a, -b)
        laws: ["RotateRight(RotateRight(a, 32), 32) == a"]
        vectors: [[0x100000001, 1, 0x8000000080000000], [0x100000002, 32, 0x200000001], [5, 64, 5], [0x5000000000, 100, 5]]
  MulHigh:
    doc: Gives the upper half of the unsigned product.
    types:
      U32:
        meaning: mulhi(a, b)
        expansion: |
          low := (a & 0xFFFF) * (b & 0xFFFF)
          middle := (a>>16)*(b&0xFFFF) + low>>16
          cross := (a&0xFFFF)*(b>>16) + middle&0xFFFF
          (a>>16)*(b>>16) + middle>>16 + cross>>16
        range: [{min: "MulHigh(aMin, bMin)", max: "MulHigh(aMax, bMax)"}]
        laws: ["MulHigh(a, b) == MulHigh(b, a)", "MulHigh(a, 16) == Shr(a, 28)"]
        vectors: [[6, 7, 0], [0x10000, 0x30000, 3], [0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE]]
      U64:
        meaning: mulhi(a, b)
        expansion: |
          low := MulHigh(lo(a), lo(b))
          middle := Add(join(hi(a)*lo(b), MulHigh(hi(a), lo(b))), join(low, 0))
          cross := Add(join(lo(a)*hi(b), MulHigh(lo(a), hi(b))), join(lo(middle), 0))
          top := join(hi(a)*hi(b), MulHigh(hi(a), hi(b)))
          Add(Add(top, join(hi(middle), 0)), join(hi(cross), 0))
        laws: ["MulHigh(a, 16) == Shr(a, 60)"]
        vectors: [[6, 7, 0], [0x100000000, 0x300000000, 3], [0xFFFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFFFE]]
  AbsDiff:
    doc: Gives the unsigned distance.
    types:
      U32:
        meaning: ite(a < b, b-a, a-b)
        expansion: Max(a, b) - Min(a, b)
        laws: ["AbsDiff(a, b) == AbsDiff(b, a)", "AbsDiff(a, 0) == a"]
        vectors: [[3, 5, 2], [5, 3, 2], [0, 0xFFFFFFFF, 0xFFFFFFFF]]
  SaturatingAdd:
    doc: Adds, stopping at the greatest U32.
    types:
      U32:
        meaning: ite(a+b < a, 0xFFFFFFFF, a+b)
        expansion: a + Min(b, ^a)
        laws: ["SaturatingAdd(a, b) == SaturatingAdd(b, a)"]
        vectors: [[3, 5, 8], [0xFFFFFFFE, 1, 0xFFFFFFFF], [0x80000000, 0x80000000, 0xFFFFFFFF]]
  SaturatingSub:
    doc: Subtracts, stopping at 0.
    types:
      U32:
        meaning: ite(a < b, 0, a-b)
        expansion: Max(a, b) - b
        laws: ["Add(SaturatingSub(a, b), SaturatingSub(b, a)) == AbsDiff(a, b)"]
        vectors: [[5, 3, 2], [3, 5, 0], [0x80000000, 1, 0x7FFFFFFF]]
