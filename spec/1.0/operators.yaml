# yaml-language-server: $schema=../version.schema.json
# A meaning is written in the bit-vector language of docs/tables.md. An expansion builds the same
# result from other rows, for targets with no instruction of their own. Each vector lists the
# operands, then the result, and is worked out apart from the meaning.
binary:
  Add:
    doc: Adds, wrapping.
    symbol: "+"
    types:
      U32:
        meaning: a + b
        range: [{when: aMax + bMax >= aMax, min: aMin + bMin, max: aMax + bMax, widens: Add.U64}]
        laws: ["Add(a, b) == Add(b, a)", "Add(Add(a, b), c) == Add(a, Add(b, c))", "Add(a, 0) == a"]
        vectors: [[1, 2, 3], [0xFFFFFFFF, 1, 0], [0x7FFFFFFF, 0x7FFFFFFF, 0xFFFFFFFE]]
  Sub:
    doc: Subtracts, wrapping.
    symbol: "-"
    types:
      U32:
        meaning: a - b
        range: [{when: aMin >= bMax, min: aMin - bMax, max: aMax - bMin, widens: Sub.U64}]
        laws: ["Sub(a, a) == 0", "Add(Sub(a, b), b) == a"]
        vectors: [[5, 3, 2], [1, 2, 0xFFFFFFFF], [0x80000000, 1, 0x7FFFFFFF]]
  Mul:
    doc: Multiplies, wrapping.
    symbol: "*"
    types:
      U32:
        meaning: a * b
        range:
          - {when: "aMax <= Div(0xFFFFFFFF, Max(BMax, 1))", min: aMin * bMin, max: aMax * BMax, widens: Mul.U64}
          - {when: "MulHigh(aMax, bMax) == 0", min: aMin * bMin, max: aMax * bMax, widens: Mul.U64}
        laws: ["Mul(a, b) == Mul(b, a)", "Mul(a, 1) == a", "Mul(a, Add(b, c)) == Add(Mul(a, b), Mul(a, c))"]
        vectors: [[6, 7, 42], [0x10000, 0x10000, 0], [0xFFFFFFFF, 3, 0xFFFFFFFD]]
  Div:
    doc: Divides, truncating. A divisor of 0 gives 0, and the smallest I32 over -1 gives itself.
    symbol: "/"
    types:
      U32:
        meaning: ite(b == 0, 0, a / b)
        range:
          - {min: "Div(aMin, b)", max: "Div(aMax, b)"}
          - {max: "Div(aMax, Max(bMin, 1))"}
        laws: ["Div(a, 0) == 0", "Div(a, 1) == a"]
        vectors: [[7, 2, 3], [7, 0, 0], [0xFFFFFFFE, 3, 0x55555554], [1, 0xFFFFFFFF, 0]]
  Mod:
    doc: Gives the remainder, with the dividend's sign. A divisor of 0 gives 0.
    symbol: "%"
    types:
      U32:
        meaning: ite(b == 0, 0, a % b)
        range: [{max: "Min(aMax, Max(bMax, 1) - 1)"}]
        laws: ["Mod(a, 0) == 0", "Mod(a, a) == 0", "Mod(a, 8) == BitAnd(a, 7)"]
        vectors: [[7, 4, 3], [7, 0, 0], [0xFFFFFFFE, 3, 2], [5, 0xFFFFFFFF, 5]]
  BitAnd:
    doc: Keeps the bits set in both operands.
    symbol: "&"
    types:
      U32:
        meaning: a & b
        range: [{max: "Min(aMax, bMax)"}]
        laws: ["BitAnd(a, b) == BitAnd(b, a)", "BitAnd(a, a) == a", "BitAnd(a, BitOr(a, b)) == a"]
        vectors: [[0xC, 0xA, 0x8], [0xFFFFFFFF, 0x80000001, 0x80000001]]
  BitOr:
    doc: Keeps the bits set in either operand.
    symbol: "|"
    types:
      U32:
        meaning: a | b
        # Below the highest bit that both bounds have, any bit may be set.
        range: [{min: "Max(aMin, bMin)", max: "aMax | bMax | Shr(0x7FFFFFFF, Clz(aMax&bMax|1))"}]
        laws: ["BitOr(a, b) == BitOr(b, a)", "BitNot(BitOr(a, b)) == BitAnd(BitNot(a), BitNot(b))"]
        vectors: [[0xC, 0xA, 0xE], [0x80000000, 1, 0x80000001]]
  BitXor:
    doc: Keeps the bits set in exactly one operand.
    symbol: "^"
    types:
      U32:
        meaning: a ^ b
        range: [{max: "aMax | bMax | Shr(0x7FFFFFFF, Clz(aMax&bMax|1))"}]
        laws: ["BitXor(a, b) == BitXor(b, a)", "BitXor(BitXor(a, b), b) == a"]
        vectors: [[0xC, 0xA, 0x6], [0xFFFFFFFF, 0x80000001, 0x7FFFFFFE]]
  Shl:
    doc: Shifts left by a U32 count, taken modulo the width.
    symbol: "<<"
    right: U32
    types:
      U32:
        meaning: a << (b & 31)
        range: [{when: "bMax < 32 && aMax <= Shr(0xFFFFFFFF, bMax)", min: "Shl(aMin, bMin)", max: "Shl(aMax, bMax)"}]
        laws: ["Shl(a, Add(b, 32)) == Shl(a, b)", "Shl(a, 1) == Add(a, a)"]
        vectors: [[1, 31, 0x80000000], [0xFFFFFFFF, 1, 0xFFFFFFFE], [5, 32, 5], [5, 33, 10]]
  Shr:
    doc: Shifts right by a U32 count, taken modulo the width. I32 copies its sign; the rest fill with zeros.
    symbol: ">>"
    right: U32
    types:
      U32:
        meaning: a >> (b & 31)
        range:
          - {min: "Shr(aMin, b)", max: "Shr(aMax, b)"}
          - {min: "ite(bMax < 32, Shr(aMin, bMax), 0)", max: "ite(bMax < 32, Shr(aMax, bMin), aMax)"}
        laws: ["Shr(a, Add(b, 32)) == Shr(a, b)", "Shr(a, 1) == Div(a, 2)"]
        vectors: [[0x80000000, 31, 1], [0xFFFFFFFF, 4, 0x0FFFFFFF], [6, 32, 6], [6, 33, 3]]
  Eq:
    doc: Gives 1 when the operands are equal, else 0.
    symbol: "=="
    result: U32
    types:
      U32:
        meaning: a == b
        outcomes: [{is: true, iff: a <= b && b <= a}, {is: false, when: b == 0, iff: b < a}]
        laws: ["Eq(a, a) == 1", "Eq(a, b) == Eq(b, a)"]
        vectors: [[3, 3, 1], [3, 4, 0], [0x80000000, 0, 0]]
  Ne:
    doc: Gives 1 when the operands differ, else 0.
    symbol: "!="
    result: U32
    types:
      U32:
        meaning: a != b
        outcomes: [{is: true, when: b == 0, iff: b < a}, {is: false, iff: a <= b && b <= a}]
        laws: ["Ne(a, b) == LogicalNot(Eq(a, b))"]
        vectors: [[3, 3, 0], [3, 4, 1], [0x80000000, 0, 1]]
  Lt:
    doc: Gives 1 when the left operand is less, else 0.
    symbol: "<"
    result: U32
    types:
      U32:
        meaning: a < b
        outcomes: [{is: true, iff: a < b}, {is: false, iff: b <= a}]
        laws: ["Lt(a, a) == 0", "Lt(a, b) == Gt(b, a)"]
        vectors: [[1, 2, 1], [2, 2, 0], [0xFFFFFFFF, 0, 0], [1, 0x80000000, 1]]
  Gt:
    doc: Gives 1 when the left operand is greater, else 0.
    symbol: ">"
    result: U32
    types:
      U32:
        meaning: a > b
        outcomes: [{is: true, iff: b < a}, {is: false, iff: a <= b}]
        laws: ["Gt(a, b) == LogicalNot(Le(a, b))"]
        vectors: [[2, 1, 1], [2, 2, 0], [0xFFFFFFFF, 0, 1], [1, 0x80000000, 0]]
  Le:
    doc: Gives 1 when the left operand is less or equal, else 0.
    symbol: "<="
    result: U32
    types:
      U32:
        meaning: a <= b
        outcomes: [{is: true, iff: a <= b}, {is: false, iff: b < a}]
        laws: ["Le(a, b) == Or(Lt(a, b), Eq(a, b))"]
        vectors: [[1, 2, 1], [2, 2, 1], [0xFFFFFFFF, 0, 0]]
  Ge:
    doc: Gives 1 when the left operand is greater or equal, else 0.
    symbol: ">="
    result: U32
    types:
      U32:
        meaning: a >= b
        outcomes: [{is: true, iff: b <= a}, {is: false, iff: a < b}]
        laws: ["Ge(a, b) == Le(b, a)", "Ge(a, 0) == 1"]
        vectors: [[1, 2, 0], [2, 2, 1], [0xFFFFFFFF, 0, 1]]
  And:
    doc: Gives 1 when both operands are non-zero, else 0.
    types:
      U32:
        meaning: a != 0 && b != 0
        expansion: a != 0 && b != 0
        outcomes: [{is: true, iff: a != 0 && b != 0}]
        laws: ["And(a, b) == And(b, a)", "And(a, 0) == 0"]
        vectors: [[1, 2, 1], [0, 2, 0], [2, 0, 0], [0x80000000, 0x80000000, 1]]
  Or:
    doc: Gives 1 when either operand is non-zero, else 0.
    types:
      U32:
        meaning: a != 0 || b != 0
        expansion: a|b != 0
        laws: ["Or(a, b) == LogicalNot(And(LogicalNot(a), LogicalNot(b)))"]
        vectors: [[0, 0, 0], [0, 2, 1], [4, 0, 1], [0x80000000, 0x80000000, 1]]

unary:
  Negate:
    doc: Subtracts from 0, wrapping.
    symbol: "-"
    types:
      U32:
        meaning: -a
        expansion: 0 - a
        laws: ["Negate(Negate(a)) == a", "Negate(a) == Add(BitNot(a), 1)"]
        vectors: [[0, 0], [1, 0xFFFFFFFF], [0x80000000, 0x80000000]]
  BitNot:
    doc: Flips every bit.
    symbol: "^"
    types:
      U32:
        meaning: ^a
        expansion: a ^ 0xFFFFFFFF
        laws: ["BitNot(BitNot(a)) == a"]
        vectors: [[0, 0xFFFFFFFF], [0xF0F0F0F0, 0x0F0F0F0F]]
  LogicalNot:
    doc: Gives 1 for 0, else 0.
    types:
      U32:
        meaning: a == 0
        expansion: a == 0
        laws: ["LogicalNot(a) == Eq(a, 0)"]
        vectors: [[0, 1], [1, 0], [0x80000000, 0]]
  Popcount:
    doc: Counts the set bits.
    result: U32
    types:
      U32:
        meaning: popcount(a)
        expansion: |
          pairs := a - (a >> 1 & 0x55555555)
          nibbles := pairs&0x33333333 + (pairs >> 2 & 0x33333333)
          bytes := (nibbles + nibbles>>4) & 0x0F0F0F0F
          halves := bytes + bytes>>8
          (halves + halves>>16) & 63
        range: [{max: 32}]
        laws: ["Add(Popcount(a), Popcount(BitNot(a))) == 32"]
        vectors: [[0, 0], [1, 1], [0x80000001, 2], [0xFFFFFFFF, 32]]
  Clz:
    doc: Counts the leading zero bits; 0 gives the width.
    result: U32
    types:
      U32:
        meaning: clz(a)
        expansion: Ctz(ReverseBits(a))
        range: [{max: 32}]
        laws: ["Clz(a) == Ctz(ReverseBits(a))"]
        vectors: [[0, 32], [1, 31], [0x80000000, 0], [0xFFFFFFFF, 0], [0x00010000, 15]]
  Ctz:
    doc: Counts the trailing zero bits; 0 gives the width.
    result: U32
    types:
      U32:
        meaning: ctz(a)
        expansion: Popcount(^a & (a - 1))
        range: [{max: 32}]
        laws: ["Ctz(a) == Ctz(Negate(a))"]
        vectors: [[0, 32], [1, 0], [0x80000000, 31], [0xFFFFFFFF, 0], [0x00010000, 16]]
  ReverseBits:
    doc: Reverses the order of the bits.
    types:
      U32:
        meaning: reverse(a)
        expansion: |
          bits := (a >> 1 & 0x55555555) | (a&0x55555555)<<1
          pairs := (bits >> 2 & 0x33333333) | (bits&0x33333333)<<2
          nibbles := (pairs >> 4 & 0x0F0F0F0F) | (pairs&0x0F0F0F0F)<<4
          bytes := (nibbles >> 8 & 0x00FF00FF) | (nibbles&0x00FF00FF)<<8
          bytes>>16 | bytes<<16
        laws: ["ReverseBits(ReverseBits(a)) == a"]
        vectors: [[1, 0x80000000], [0x0000000F, 0xF0000000], [0x12345678, 0x1E6A2C48]]
