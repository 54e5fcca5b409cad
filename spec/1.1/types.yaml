# yaml-language-server: $schema=../version.schema.json
# More operand types for the operators of 1.0. `like` means the same bits as another type gives;
# `lanes` applies another type's meaning to each lane.
binary:
  Add:
    types:
      I32: {like: U32, vectors: [[2147483647, 1, -2147483648], [-5, 3, -2]]}
      U64:
        meaning: a + b
        expansion: |
          low := lo(a) + lo(b)
          join(low, hi(a)+hi(b)+bit(low < lo(a)))
        laws: ["Add(a, b) == Add(b, a)", "Add(Add(a, b), c) == Add(a, Add(b, c))"]
        vectors: [[0xFFFFFFFF, 1, 0x100000000], [0xFFFFFFFFFFFFFFFF, 2, 1]]
      Vec2U32: {lanes: U32, vectors: [[[0xFFFFFFFF, 1], [1, 2], [0, 3]]]}
      Vec4U32: {lanes: U32, vectors: [[[0xFFFFFFFF, 1, 2, 3], [1, 2, 3, 4], [0, 3, 5, 7]]]}
  Sub:
    types:
      I32: {like: U32, vectors: [[-2147483648, 1, 2147483647], [3, 5, -2]]}
      U64:
        meaning: a - b
        expansion: join(lo(a)-lo(b), hi(a)-hi(b)-bit(lo(a) < lo(b)))
        laws: ["Add(Sub(a, b), b) == a"]
        vectors: [[0x100000000, 1, 0xFFFFFFFF], [0, 1, 0xFFFFFFFFFFFFFFFF]]
      Vec2U32: {lanes: U32, vectors: [[[0, 5], [1, 2], [0xFFFFFFFF, 3]]]}
      Vec4U32: {lanes: U32, vectors: [[[0, 5, 7, 9], [1, 2, 3, 4], [0xFFFFFFFF, 3, 4, 5]]]}
  Mul:
    types:
      I32: {like: U32, vectors: [[-6, 7, -42], [-2147483648, -1, -2147483648]]}
      U64:
        meaning: a * b
        expansion: join(lo(a)*lo(b), MulHigh(lo(a), lo(b))+lo(a)*hi(b)+hi(a)*lo(b))
        laws: ["Mul(a, b) == Mul(b, a)", "Mul(a, 1) == a"]
        vectors: [[0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE00000001], [0x200000003, 0x500000007, 0x1D00000015]]
      Vec2U32: {lanes: U32, vectors: [[[0x10000, 6], [0x10000, 7], [0, 42]]]}
      Vec4U32: {lanes: U32, vectors: [[[0x10000, 6, 2, 3], [0x10000, 7, 4, 5], [0, 42, 8, 15]]]}
  Div:
    types:
      I32:
        meaning: ite(b == 0, 0, sdiv(a, b))
        expansion: |
          left := -(a >> 31)
          right := -(b >> 31)
          (Div((a^left)-left, (b^right)-right) ^ left ^ right) - (left ^ right)
        laws: ["Div(a, 0) == 0", "Div(a, 0xFFFFFFFF) == Negate(a)"]
        vectors: [[-7, 2, -3], [7, -2, -3], [-7, -2, 3], [-7, 0, 0], [-2147483648, -1, -2147483648]]
      U64:
        meaning: ite(b == 0, 0, a / b)
        # Long division, a bit at a time. The quotient enters as the dividend leaves.
        expansion: |
          low := lo(a)
          high := hi(a)
          restLow := 0
          restHigh := 0
          for range 64 {
            rest := join(restLow<<1|high>>31, restHigh<<1|restLow>>31)
            fits := Ge(rest, b)
            next := ite(fits != 0, Sub(rest, b), rest)
            high = high<<1 | low>>31
            low = low<<1 | fits
            restLow = lo(next)
            restHigh = hi(next)
          }
          ite(lo(b)|hi(b) == 0, 0, join(low, high))
        laws: ["Div(a, 0) == 0", "Div(a, 1) == a"]
        vectors: [[7, 0, 0], [0xFFFFFFFFFFFFFFFF, 0x100000001, 0xFFFFFFFF], [0x8000000000000000, 2, 0x4000000000000000]]
  Mod:
    types:
      I32:
        meaning: ite(b == 0, 0, srem(a, b))
        expansion: |
          left := -(a >> 31)
          right := -(b >> 31)
          (Mod((a^left)-left, (b^right)-right) ^ left) - left
        laws: ["Mod(a, 0) == 0", "Mod(a, 0xFFFFFFFF) == 0"]
        vectors: [[-1, 2, -1], [7, -4, 3], [-7, -4, -3], [-7, 0, 0], [-2147483648, -1, 0]]
      U64:
        meaning: ite(b == 0, 0, a % b)
        expansion: ite(lo(b)|hi(b) == 0, 0, Sub(a, Mul(Div(a, b), b)))
        laws: ["Mod(a, 0) == 0", "Mod(a, 8) == BitAnd(a, 7)"]
        vectors: [[7, 0, 0], [0x500000007, 0x200000000, 0x100000007], [0xFFFFFFFFFFFFFFFF, 10, 5]]
  BitAnd:
    types:
      I32: {like: U32, vectors: [[-1, 6, 6], [-4, -6, -8]]}
      U64:
        meaning: a & b
        expansion: join(lo(a)&lo(b), hi(a)&hi(b))
        range: [{max: "Min(aMax, bMax)"}]
        laws: ["BitAnd(a, BitOr(a, b)) == a"]
        vectors: [[0xC00000005, 0xA00000003, 0x800000001]]
      Vec2U32: {lanes: U32, vectors: [[[12, 5], [10, 3], [8, 1]]]}
      Vec4U32: {lanes: U32, vectors: [[[12, 5, 6, 7], [10, 3, 3, 4], [8, 1, 2, 4]]]}
  BitOr:
    types:
      I32: {like: U32, vectors: [[-4, 6, -2]]}
      U64:
        meaning: a | b
        expansion: join(lo(a)|lo(b), hi(a)|hi(b))
        range: [{min: "Max(aMin, bMin)", max: "aMax | bMax | Shr.U64(0x7FFFFFFFFFFFFFFF, Clz(aMax&bMax|1))"}]
        laws: ["BitNot(BitOr(a, b)) == BitAnd(BitNot(a), BitNot(b))"]
        vectors: [[0xC00000005, 0xA00000003, 0xE00000007]]
      Vec2U32: {lanes: U32, vectors: [[[12, 5], [10, 3], [14, 7]]]}
      Vec4U32: {lanes: U32, vectors: [[[12, 5, 1, 8], [10, 3, 2, 1], [14, 7, 3, 9]]]}
  BitXor:
    types:
      I32: {like: U32, vectors: [[-1, 6, -7]]}
      U64:
        meaning: a ^ b
        expansion: join(lo(a)^lo(b), hi(a)^hi(b))
        laws: ["BitXor(BitXor(a, b), b) == a"]
        vectors: [[0xC00000005, 0xA00000001, 0x600000004]]
      Vec2U32: {lanes: U32, vectors: [[[12, 5], [10, 1], [6, 4]]]}
      Vec4U32: {lanes: U32, vectors: [[[12, 5, 3, 8], [10, 1, 2, 1], [6, 4, 1, 9]]]}
  Shl:
    types:
      I32: {like: U32, vectors: [[-1, 31, -2147483648], [-3, 33, -6]]}
      U64:
        meaning: a << (b & 63)
        expansion: |
          low := Shl(lo(a), b)
          high := Shl(hi(a), b) | Shr(lo(a)>>1, ^b)
          ite(b&32 == 0, join(low, high), join(0, low))
        laws: ["Shl(a, 1) == Add(a, a)", "Shl(a, 64) == a"]
        vectors: [[0x80000001, 1, 0x100000002], [3, 32, 0x300000000], [3, 63, 0x8000000000000000], [3, 65, 6]]
      Vec2U32: {lanes: U32, vectors: [[[0x80000001, 5], 33, [2, 10]]]}
      Vec4U32: {lanes: U32, vectors: [[[0x80000001, 5, 6, 7], 33, [2, 10, 12, 14]]]}
  Shr:
    types:
      I32:
        meaning: sar(a, b & 31)
        expansion: |
          sign := -(a >> 31)
          Shr(a^sign, b) ^ sign
        laws: ["Shr(BitNot(a), 7) == BitNot(Shr(a, 7))"]
        vectors: [[-8, 1, -4], [-1, 31, -1], [8, 33, 4], [-8, 32, -8]]
      U64:
        meaning: a >> (b & 63)
        expansion: |
          high := Shr(hi(a), b)
          low := Shr(lo(a), b) | Shl(hi(a)<<1, ^b)
          ite(b&32 == 0, join(low, high), join(high, 0))
        laws: ["Shr(a, 1) == Div(a, 2)", "Shr(a, 64) == a"]
        vectors: [[0x100000002, 1, 0x80000001], [0x300000000, 32, 3], [0x8000000000000000, 63, 1], [6, 65, 3]]
      Vec2U32: {lanes: U32, vectors: [[[0x80000000, 5], 33, [0x40000000, 2]]]}
      Vec4U32: {lanes: U32, vectors: [[[0x80000000, 5, 6, 9], 33, [0x40000000, 2, 3, 4]]]}
  Eq:
    types:
      I32: {like: U32, vectors: [[-1, -1, 1], [-1, 1, 0]]}
      U64:
        meaning: a == b
        expansion: lo(a) == lo(b) && hi(a) == hi(b)
        laws: ["Eq(a, a) == 1"]
        vectors: [[0x100000002, 0x100000002, 1], [0x100000002, 2, 0], [0x100000002, 0x100000003, 0]]
  Ne:
    types:
      I32: {like: U32, vectors: [[-1, -1, 0], [-1, 1, 1]]}
      U64:
        meaning: a != b
        expansion: lo(a) != lo(b) || hi(a) != hi(b)
        laws: ["Ne(a, b) == LogicalNot(Eq(a, b))"]
        vectors: [[0x100000002, 0x100000002, 0], [0x100000002, 2, 1], [0x100000002, 0x100000003, 1]]
  Lt:
    types:
      I32:
        meaning: slt(a, b)
        expansion: a^0x80000000 < b^0x80000000
        laws: ["Lt(a, b) == Gt(b, a)"]
        vectors: [[-1, 0, 1], [0, -1, 0], [-1, -1, 0], [-2147483648, 2147483647, 1]]
      U64:
        meaning: a < b
        expansion: hi(a) < hi(b) || hi(a) == hi(b) && lo(a) < lo(b)
        laws: ["Lt(a, b) == Gt(b, a)"]
        vectors: [[0xFFFFFFFF, 0x100000000, 1], [5, 5, 0], [4, 5, 1], [0x8000000000000000, 1, 0]]
  Gt:
    types:
      I32:
        meaning: slt(b, a)
        expansion: Lt.I32(b, a) != 0
        laws: ["Gt(a, b) == LogicalNot(Le(a, b))"]
        vectors: [[-1, 0, 0], [0, -1, 1], [-1, -1, 0]]
      U64:
        meaning: a > b
        expansion: Lt(b, a) != 0
        laws: ["Gt(a, b) == LogicalNot(Le(a, b))"]
        vectors: [[0xFFFFFFFF, 0x100000000, 0], [5, 5, 0], [0x8000000000000000, 1, 1]]
  Le:
    types:
      I32:
        meaning: "!slt(b, a)"
        expansion: Lt.I32(b, a) == 0
        laws: ["Le(a, b) == Or(Lt(a, b), Eq(a, b))"]
        vectors: [[-1, 0, 1], [0, -1, 0], [-1, -1, 1]]
      U64:
        meaning: a <= b
        expansion: Lt(b, a) == 0
        laws: ["Le(a, b) == Or(Lt(a, b), Eq(a, b))"]
        vectors: [[0xFFFFFFFF, 0x100000000, 1], [5, 5, 1], [0x8000000000000000, 1, 0]]
  Ge:
    types:
      I32:
        meaning: "!slt(a, b)"
        expansion: Lt.I32(a, b) == 0
        laws: ["Ge(a, b) == Le(b, a)"]
        vectors: [[-1, 0, 0], [0, -1, 1], [-1, -1, 1]]
      U64:
        meaning: a >= b
        expansion: Lt(a, b) == 0
        laws: ["Ge(a, b) == Le(b, a)"]
        vectors: [[0xFFFFFFFF, 0x100000000, 0], [5, 5, 1], [0x8000000000000000, 1, 1]]

unary:
  Negate:
    types:
      I32: {like: U32, vectors: [[5, -5], [-2147483648, -2147483648]]}
      U64:
        meaning: -a
        expansion: join(-lo(a), -hi(a)-bit(lo(a) != 0))
        laws: ["Negate(a) == Add(BitNot(a), 1)"]
        vectors: [[1, 0xFFFFFFFFFFFFFFFF], [0x100000000, 0xFFFFFFFF00000000], [0, 0]]
      Vec2U32: {lanes: U32, vectors: [[[1, 0], [0xFFFFFFFF, 0]]]}
      Vec4U32: {lanes: U32, vectors: [[[1, 0, 2, 0xFFFFFFFF], [0xFFFFFFFF, 0, 0xFFFFFFFE, 1]]]}
  BitNot:
    types:
      I32: {like: U32, vectors: [[0, -1], [5, -6]]}
      U64:
        meaning: ^a
        expansion: join(^lo(a), ^hi(a))
        laws: ["BitNot(BitNot(a)) == a"]
        vectors: [[0x100000002, 0xFFFFFFFEFFFFFFFD]]
      Vec2U32: {lanes: U32, vectors: [[[1, 0xFFFFFFFF], [0xFFFFFFFE, 0]]]}
      Vec4U32: {lanes: U32, vectors: [[[1, 0xFFFFFFFF, 0, 2], [0xFFFFFFFE, 0, 0xFFFFFFFF, 0xFFFFFFFD]]]}
  Popcount:
    types:
      U64:
        meaning: popcount(a)
        expansion: Popcount(lo(a)) + Popcount(hi(a))
        laws: ["Add(Popcount(a), Popcount(BitNot(a))) == 64"]
        vectors: [[0, 0], [0x300000001, 3], [0xFFFFFFFFFFFFFFFF, 64]]
  Clz:
    types:
      U64:
        meaning: clz(a)
        expansion: ite(hi(a) == 0, 32+Clz(lo(a)), Clz(hi(a)))
        laws: ["Eq(Clz(a), 64) == Eq(a, 0)"]
        vectors: [[0, 64], [1, 63], [0x100000000, 31], [0x8000000000000000, 0]]
  Ctz:
    types:
      U64:
        meaning: ctz(a)
        expansion: ite(lo(a) == 0, 32+Ctz(hi(a)), Ctz(lo(a)))
        laws: ["Ctz(a) == Ctz(Negate(a))"]
        vectors: [[0, 64], [1, 0], [0x100000000, 32], [0x8000000000000000, 63]]
