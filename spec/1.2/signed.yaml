# yaml-language-server: $schema=../version.schema.json
# I64 has every operator of I32. Those that look at the sign are built from the unsigned ones.
# I32 gains Abs and the atomics.
types:
  I64: {kind: signed, bits: 64, register: U64, doc: A two's complement 64-bit integer.}

routines:
  WideSign:
    doc: Gives all ones for a negative I64, and else 0.
    params: {x: U64}
    result: U64
    steps: join(-(hi(x) >> 31), -(hi(x) >> 31))
  WideRank:
    doc: Gives a U64 that orders as the I64 does.
    params: {x: U64}
    result: U64
    steps: join(lo(x), hi(x)^0x80000000)
  WideWithSign:
    doc: Negates a value where the sign is all ones.
    params: {x: U64, sign: U64}
    result: U64
    steps: Sub(BitXor(x, sign), sign)

binary:
  Add:
    types:
      I64: {like: U64, vectors: [[9223372036854775807, 1, -9223372036854775808], [-5, 3, -2]]}
  Sub:
    types:
      I64: {like: U64, vectors: [[-9223372036854775808, 1, 9223372036854775807], [3, 5, -2]]}
  Mul:
    types:
      I64: {like: U64, vectors: [[-6000000000, 7, -42000000000], [-9223372036854775808, -1, -9223372036854775808]]}
  Div:
    types:
      I64:
        meaning: ite(b == 0, 0, sdiv(a, b))
        expansion: |
          left := WideSign(a)
          right := WideSign(b)
          WideWithSign(Div(WideWithSign(a, left), WideWithSign(b, right)), BitXor(left, right))
        laws: ["Div(a, 0) == 0", "Div(a, 1) == a"]
        vectors:
          - [-7, 2, -3]
          - [7000000001, -2, -3500000000]
          - [-70000000000, -20000000000, 3]
          - [-7, 0, 0]
          - [-9223372036854775808, -1, -9223372036854775808]
  Mod:
    types:
      I64:
        meaning: ite(b == 0, 0, srem(a, b))
        expansion: |
          left := WideSign(a)
          WideWithSign(Mod(WideWithSign(a, left), WideWithSign(b, WideSign(b))), left)
        laws: ["Mod(a, 0) == 0", "Mod(a, 1) == 0"]
        vectors: [[-1, 2, -1], [7, -4, 3], [-70000000000, -20000000000, -10000000000], [-7, 0, 0], [-9223372036854775808, -1, 0]]
  BitAnd:
    types:
      I64: {like: U64, vectors: [[-1, 6, 6], [-4, -6, -8]]}
  BitOr:
    types:
      I64: {like: U64, vectors: [[-4, 6, -2]]}
  BitXor:
    types:
      I64: {like: U64, vectors: [[-1, 6, -7]]}
  Shl:
    types:
      I64: {like: U64, vectors: [[-1, 63, -9223372036854775808], [-3, 65, -6]]}
  Shr:
    types:
      I64:
        meaning: sar(a, b & 63)
        expansion: BitXor(Shr(BitXor(a, WideSign(a)), b), WideSign(a))
        laws: ["Shr(BitNot(a), 37) == BitNot(Shr(a, 37))"]
        vectors: [[-8, 1, -4], [-8589934592, 33, -1], [8, 65, 4], [-8, 64, -8]]
  Eq:
    types:
      I64: {like: U64, vectors: [[-1, -1, 1], [-1, 4294967295, 0]]}
  Ne:
    types:
      I64: {like: U64, vectors: [[-1, -1, 0], [-1, 4294967295, 1]]}
  Lt:
    types:
      I64:
        meaning: slt(a, b)
        expansion: Lt(WideRank(a), WideRank(b)) != 0
        laws: ["Lt(a, b) == Gt(b, a)"]
        vectors: [[-1, 0, 1], [0, -1, 0], [-1, -1, 0], [-4294967296, -4294967295, 1], [1, 2147483648, 1]]
  Gt:
    types:
      I64:
        meaning: slt(b, a)
        expansion: Lt.I64(b, a) != 0
        laws: ["Gt(a, b) == LogicalNot(Le(a, b))"]
        vectors: [[-1, 0, 0], [0, -1, 1], [-1, -1, 0]]
  Le:
    types:
      I64:
        meaning: "!slt(b, a)"
        expansion: Lt.I64(b, a) == 0
        laws: ["Le(a, b) == Or(Lt(a, b), Eq(a, b))"]
        vectors: [[-1, 0, 1], [0, -1, 0], [-1, -1, 1]]
  Ge:
    types:
      I64:
        meaning: "!slt(a, b)"
        expansion: Lt.I64(a, b) == 0
        laws: ["Ge(a, b) == Le(b, a)"]
        vectors: [[-1, 0, 0], [0, -1, 1], [-1, -1, 1]]
  Min:
    types:
      I64:
        meaning: ite(slt(a, b), a, b)
        expansion: ite(Lt.I64(a, b) != 0, a, b)
        laws: ["Add(Min(a, b), Max(a, b)) == Add(a, b)"]
        vectors: [[3, 5, 3], [1, -4294967296, -4294967296]]
  Max:
    types:
      I64:
        meaning: ite(slt(a, b), b, a)
        expansion: ite(Lt.I64(a, b) != 0, b, a)
        laws: ["Max(a, b) == Max(b, a)"]
        vectors: [[3, 5, 5], [1, -4294967296, 1]]

unary:
  Negate:
    types:
      I64: {like: U64, vectors: [[5, -5], [-9223372036854775808, -9223372036854775808]]}
  BitNot:
    types:
      I64: {like: U64, vectors: [[0, -1], [5, -6]]}
  Abs:
    types:
      I32:
        meaning: ite(slt(a, 0), -a, a)
        expansion: Max.I32(a, -a)
        laws: ["Abs(Negate(a)) == Abs(a)"]
        vectors: [[-5, 5], [5, 5], [0, 0], [-2147483648, -2147483648]]
      I64:
        meaning: ite(slt(a, 0), -a, a)
        expansion: WideWithSign(a, WideSign(a))
        laws: ["Abs(Negate(a)) == Abs(a)"]
        vectors: [[-4294967296, 4294967296], [2147483648, 2147483648], [-9223372036854775808, -9223372036854775808]]

atomics:
  Add:
    types:
      I32: {like: U32}
  Or:
    types:
      I32: {like: U32}
  And:
    types:
      I32: {like: U32}
  Xor:
    types:
      I32: {like: U32}
  Exchange:
    types:
      I32: {like: U32}
  CompareExchange:
    types:
      I32: {like: U32}
  Min:
    types:
      I32:
        meaning: ite(slt(value, old), value, old)
        expansion: Min.I32(old, value)
        vectors: [[5, -3, -3], [-5, 3, -5], [2147483647, -2147483648, -2147483648]]
  Max:
    types:
      I32:
        meaning: ite(slt(old, value), value, old)
        expansion: Max.I32(old, value)
        vectors: [[5, -3, 5], [-5, 3, 3], [-2147483648, 2147483647, 2147483647]]
