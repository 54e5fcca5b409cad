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

# Each expansion uses integers alone, so every target has floats, whatever its hardware does with them.
binary:
  Add:
    types:
      F32:
        meaning: fadd(a, b)
        expansion: |
          swap := a&0x7FFFFFFF < b&0x7FFFFFFF
          large := ite(swap, b, a)
          small := ite(swap, a, b)
          field := Max(large>>23&0xFF, 1)
          aligned := ShiftSticky(FloatDigits(small)>>1, field-Max(small>>23&0xFF, 1))
          sum := FloatDigits(large)>>1 + ite((a^b)>>31 == 0, aligned, -aligned)
          finite := RoundFloat(ite(sum == 0, a&b, large)&0x80000000, field+513, sum)
          ite(field < 255, finite, ite(a^b == 0x80000000, 0x7FC00000, large))
        laws: ["Add(a, b) == Add(b, a)", "Add(a, 0x80000000) == Mul(a, 0x3F800000)"]
        vectors:
          - [1.5, 2.25, 3.75]
          - [16777216, 1, 16777216]
          - [16777218, 1, 16777220]
          - [0x1p-149, 0x1p-149, 0x1p-148]
          - [-0.0, -0.0, -0.0]
          - [1, -1, 0]
          - [0x7F7FFFFF, 0x1p103, inf]
          - [inf, -inf, nan]
      Vec2F32 Vec4F32: {lanes: F32}
  Sub:
    types:
      F32:
        meaning: fadd(a, b^0x80000000)
        expansion: Add.F32(a, b^0x80000000)
        laws: ["Sub(a, b) == Add(a, Negate(b))"]
        vectors: [[1, 0x1p-24, 0x3F7FFFFF], [1, 0x1p-25, 1], [0x1p-126, 0x1p-149, 0x007FFFFF], [-0.0, 0, -0.0], [inf, inf, nan]]
      Vec2F32 Vec4F32: {lanes: F32}
  Mul:
    types:
      F32:
        meaning: fmul(a, b)
        expansion: |
          sign := (a ^ b) & 0x80000000
          left := FloatSignificand(a)
          right := FloatSignificand(b)
          finite := RoundFloat(sign, FloatExponent(a)+FloatExponent(b)+386, MulHigh(left, right)|bit(left*right != 0))
          greatest := Max(a&0x7FFFFFFF, b&0x7FFFFFFF)
          ite(greatest < 0x7F800000, finite, ite(left == 0 || right == 0, 0x7FC00000, sign|greatest))
        laws: ["Mul(a, b) == Mul(b, a)", "Mul(a, 0x40000000) == Add(a, a)"]
        vectors:
          - [1.5, -2.5, -3.75]
          - [4097, 4097, 16785408]
          - [0x1p-149, 0.5, 0]
          - [0x00000003, 0.5, 0x00000002]
          - [0x007FFFFF, 0x3F800001, 0x1p-126]
          - [0x1p64, 0x1p64, inf]
          - [0, -inf, nan]
      Vec2F32 Vec4F32: {lanes: F32}
  Div:
    types:
      F32:
        meaning: fdiv(a, b)
        # Long division, eight digits at a time.
        expansion: |
          sign := (a ^ b) & 0x80000000
          divisor := FloatSignificand(b) >> 8
          dividend := FloatSignificand(a) >> 8
          less := bit(dividend < divisor)
          rest0 := (Shl(dividend, less) - divisor) << 8
          first := Div(rest0, divisor)
          rest1 := (rest0 - first*divisor) << 8
          second := Div(rest1, divisor)
          rest2 := (rest1 - second*divisor) << 8
          third := Div(rest2, divisor)
          digits := 0x80000000 | first<<23 | second<<15 | third<<7 | bit(rest2 != third*divisor)
          finite := RoundFloat(sign, FloatExponent(a)-FloatExponent(b)+639-less, digits)
          over := a & 0x7FFFFFFF
          under := b & 0x7FFFFFFF
          vanishes := over == 0 || under == 0x7F800000
          overflows := under == 0 || over == 0x7F800000
          ite(Max(over, under) > 0x7F800000 || vanishes && overflows, 0x7FC00000,
            ite(vanishes, sign, ite(overflows, sign|0x7F800000, finite)))
        laws: ["Div(a, 0x40000000) == Mul(a, 0x3F000000)"]
        vectors:
          - [1, 3, 0x3EAAAAAB]
          - [-7.5, 2.5, -3]
          - [1, 0, inf]
          - [1, -inf, -0.0]
          - [0, 0, nan]
          - [0x1p-126, 0x1p23, 0x1p-149]
          - [0x1p-149, 0x1p-149, 1]
      Vec2F32 Vec4F32: {lanes: F32}
  Eq:
    types:
      F32:
        meaning: feq(a, b)
        expansion: a == b && a&0x7FFFFFFF <= 0x7F800000 || (a|b)<<1 == 0
        laws: ["Eq(a, b) == And(Le(a, b), Ge(a, b))"]
        vectors: [[1.5, 1.5, 1], [0, -0.0, 1], [nan, nan, 0], [0x1p-149, 0, 0]]
  Ne:
    types:
      F32:
        meaning: "!feq(a, b)"
        expansion: Eq.F32(a, b) == 0
        laws: ["Ne(a, b) == LogicalNot(Eq(a, b))"]
        vectors: [[1.5, 1.5, 0], [0, -0.0, 0], [nan, nan, 1], [0x1p-149, 0, 1]]
  Lt:
    types:
      F32:
        meaning: flt(a, b)
        expansion: Max(a&0x7FFFFFFF, b&0x7FFFFFFF) <= 0x7F800000 && FloatOrder(a) < FloatOrder(b)
        laws: ["Lt(a, b) == Gt(b, a)"]
        vectors: [[-2, -1, 1], [-0.0, 0, 0], [0, 0x1p-149, 1], [1, nan, 0], [-inf, inf, 1]]
  Gt:
    types:
      F32:
        meaning: flt(b, a)
        expansion: Lt.F32(b, a) != 0
        laws: ["Gt(a, b) == Lt(Negate(a), Negate(b))"]
        vectors: [[-1, -2, 1], [0, -0.0, 0], [0x1p-149, 0, 1], [nan, 1, 0]]
  Le:
    types:
      F32:
        meaning: flt(a, b) || feq(a, b)
        expansion: Max(a&0x7FFFFFFF, b&0x7FFFFFFF) <= 0x7F800000 && FloatOrder(a) <= FloatOrder(b)
        laws: ["Le(a, b) == Or(Lt(a, b), Eq(a, b))"]
        vectors: [[-2, -1, 1], [0, -0.0, 1], [0x1p-149, 0, 0], [nan, nan, 0]]
  Ge:
    types:
      F32:
        meaning: flt(b, a) || feq(a, b)
        expansion: Le.F32(b, a) != 0
        laws: ["Ge(a, b) == Le(b, a)"]
        vectors: [[-1, -2, 1], [-0.0, 0, 1], [0, 0x1p-149, 0], [nan, nan, 0]]
  Min:
    types:
      F32:
        meaning: ite(flt(a, b), a, ite(flt(b, a), b, ite(feq(a, b), a|b, 0x7FC00000)))
        expansion: ite(Max(a&0x7FFFFFFF, b&0x7FFFFFFF) > 0x7F800000, 0x7FC00000, ite(FloatRank(a) < FloatRank(b), a, b))
        laws: ["Min(a, b) == Min(b, a)"]
        vectors: [[-2, 1, -2], [0, -0.0, -0.0], [0x1p-149, 0x1p-148, 0x1p-149], [-inf, nan, nan]]
      Vec2F32 Vec4F32: {lanes: F32}
  Max:
    types:
      F32:
        meaning: ite(flt(a, b), b, ite(flt(b, a), a, ite(feq(a, b), a&b, 0x7FC00000)))
        expansion: ite(Max(a&0x7FFFFFFF, b&0x7FFFFFFF) > 0x7F800000, 0x7FC00000, ite(FloatRank(a) < FloatRank(b), b, a))
        laws: ["Max(a, b) == Max(b, a)"]
        vectors: [[-2, 1, 1], [-0.0, 0, 0], [0x1p-149, 0x1p-148, 0x1p-148], [nan, inf, nan]]
      Vec2F32 Vec4F32: {lanes: F32}
  CopySign:
    doc: Gives the left operand's magnitude with the right one's sign. NaN counts as positive.
    types:
      F32:
        meaning: ite(feq(a, a), a&0x7FFFFFFF|ite(feq(b, b), b&0x80000000, 0), 0x7FC00000)
        expansion: a&0x7FFFFFFF | ite(b > 0xFF800000, 0, b&0x80000000)
        laws: ["CopySign(a, 0) == Abs(a)"]
        vectors: [[1.5, -0.0, -1.5], [-1.5, 2, 1.5], [-1.5, 0xFFC00000, 1.5], [0, -inf, -0.0], [nan, -1, nan]]

unary:
  Negate:
    types:
      F32:
        meaning: ite(feq(a, a), a^0x80000000, 0x7FC00000)
        expansion: a ^ 0x80000000
        laws: ["Negate(a) == Sub(0x80000000, a)"]
        vectors: [[1.5, -1.5], [0, -0.0], [-0x1p-149, 0x1p-149], [nan, nan]]
      Vec2F32 Vec4F32: {lanes: F32}
  Abs:
    doc: Gives the magnitude. The smallest signed integer stays as it is.
    types:
      F32:
        meaning: ite(feq(a, a), a&0x7FFFFFFF, 0x7FC00000)
        expansion: a & 0x7FFFFFFF
        laws: ["Abs(Negate(a)) == Abs(a)"]
        vectors: [[-1.5, 1.5], [-0.0, 0], [-inf, inf], [0xFFC00001, nan]]
  Sqrt:
    doc: Gives the square root, rounded once. That of -0 is -0, and of any other negative number NaN.
    types:
      F32:
        meaning: fsqrt(a)
        # One digit of the root for each two of the operand.
        expansion: |
          field := FloatExponent(a)
          feed := Shr(FloatSignificand(a), field&1)
          root := 0
          rest := 0
          for range 25 {
            next := rest<<2 | feed>>30
            trial := root<<2 | 1
            feed = feed << 2
            rest = ite(next < trial, next, next-trial)
            root = root<<1 | bit(next >= trial)
          }
          // No root lies on a tie, so the 25th digit decides.
          finite := ((field+127)>>1-1)<<23 + (root+1)>>1
          ite(a<<1 == 0 || a == 0x7F800000, a, ite(a > 0x7F800000, 0x7FC00000, finite))
        laws: ["Sqrt(Abs(a)) == Abs(Sqrt(Abs(Negate(a))))"]
        vectors: [[6.25, 2.5], [2, 0x3FB504F3], [0x1p-148, 0x1p-74], [-0.0, -0.0], [-1, nan], [inf, inf]]
  Floor:
    doc: Gives the greatest whole number that is not above the operand.
    types:
      F32:
        meaning: ffloor(a)
        expansion: ite(a>>31 == 0, a&^FloatFraction(a), FloatAway(a))
        laws: ["Floor(a) == Floor(Floor(a))"]
        vectors: [[1.5, 1], [-1.5, -2], [-0x1p-149, -1], [-0.0, -0.0], [8388607.5, 8388607], [nan, nan]]
  Ceil:
    doc: Gives the least whole number that is not below the operand. A zero has the operand's sign.
    types:
      F32:
        meaning: fceil(a)
        expansion: ite(a>>31 == 0, FloatAway(a), a&^FloatFraction(a))
        laws: ["Ceil(Negate(a)) == Negate(Floor(a))"]
        vectors: [[1.5, 2], [-0.5, -0.0], [0x1p-149, 1], [8388607.5, 8388608], [-inf, -inf]]
  Trunc:
    doc: Rounds toward zero, to a whole number with the operand's sign.
    types:
      F32:
        meaning: ftrunc(a)
        expansion: a &^ FloatFraction(a)
        laws: ["Abs(Trunc(a)) == Floor(Abs(a))"]
        vectors: [[1.75, 1], [-1.75, -1], [-0.5, -0.0], [1e30, 1e30]]
  RoundEven:
    doc: Gives the nearest whole number, the even one on a tie, with the operand's sign.
    types:
      F32:
        meaning: fnearest(a)
        expansion: |
          fraction := FloatFraction(a)
          whole := (a + (fraction>>1+bit(a&(fraction+1) != 0))&fraction) &^ fraction
          ite(fraction == 0x7FFFFFFF, a&0x80000000|ite(a&fraction > 0x3F000000, 0x3F800000, 0), whole)
        laws: ["RoundEven(Negate(a)) == Negate(RoundEven(a))"]
        vectors: [[0.5, 0], [0x3F000001, 1], [1.5, 2], [2.5, 2], [-0.5, -0.0], [8388607.5, 8388608], [8388609, 8388609]]
  Bits:
    doc: Gives a float's bits. Those of NaN are 0x7FC00000.
    call: f32_bits
    result: U32
    types:
      F32:
        meaning: ite(feq(a, a), a, 0x7FC00000)
        expansion: ite(a&0x7FFFFFFF > 0x7F800000, 0x7FC00000, a)
        vectors: [[1, 0x3F800000], [-0.0, 0x80000000], [0xFF800001, 0x7FC00000]]
  FromBits:
    doc: Gives the float with these bits.
    call: f32_from_bits
    result: F32
    types:
      U32:
        meaning: ite(feq(a, a), a, 0x7FC00000)
        expansion: a
        vectors: [[0x3F800000, 1], [1, 0x1p-149], [0xFF800001, nan]]

ternary:
  Fma:
    doc: Gives the product of the first two operands plus the third, rounded once.
    types:
      F32:
        meaning: ffma(a, b, c)
        # The product and the addend stand at bit 61 of 64, where the product is exact.
        expansion: |
          left := FloatSignificand(a) >> 1
          right := FloatSignificand(b) >> 1
          noProduct := left == 0 || right == 0
          productSign := (a ^ b) & 0x80000000
          productField := ite(noProduct, 0, FloatExponent(a)+FloatExponent(b)+386)
          addendField := ite(c<<1 == 0, 0, FloatExponent(c)+512)
          product := join(left*right, MulHigh(left, right))
          addend := join(0, FloatSignificand(c)>>2)
          swap := productField < addendField
          large := ite(swap, addend, product)
          small := ite(swap, product, addend)
          distance := Min(AbsDiff(productField, addendField), 63)
          shifted := Shr(small, distance)
          aligned := join(lo(shifted)|Ne(Shl(shifted, distance), small), hi(shifted))
          sum := ite((productSign^c)>>31 == 0, Add(large, aligned), Sub(large, aligned))
          sign := ite(lo(sum)|hi(sum) == 0, productSign&c, (ite(swap, c, productSign)^hi(sum))&0x80000000)
          finite := RoundWideFloat(sign, Max(productField, addendField)+2, ite(hi(sum)>>31 == 0, sum, Negate(sum)))
          greatest := Max(a&0x7FFFFFFF, b&0x7FFFFFFF)
          unbounded := productSign | greatest
          invalid := noProduct || unbounded^c == 0x80000000 || c&0x7FFFFFFF > 0x7F800000
          ite(greatest < 0x7F800000, ite(c&0x7FFFFFFF < 0x7F800000, finite, c), ite(invalid, 0x7FC00000, unbounded))
        laws: ["Fma(a, 0x3F800000, c) == Add(a, c)", "Fma(a, b, 0x80000000) == Mul(a, b)"]
        vectors:
          - [2, 3, 4, 10]
          - [4097, 4097, -16785408, 1]
          # Rounding the sum to binary64 first would make it a tie.
          - [4097, 4097, 0x1p-60, 16785410]
          - [0x1p64, 0x1p64, 0xFF7FFFFF, 0x1p104]
          - [0x1p-100, -0x1p-100, 0, -0.0]
          - [0x1p-75, 0x1p-74, 0x1p-149, 0x1p-148]
          - [0, inf, 1, nan]
      Vec2F32 Vec4F32: {lanes: F32}
