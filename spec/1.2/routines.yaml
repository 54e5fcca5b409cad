# yaml-language-server: $schema=../version.schema.json
# What the integer expansions of the float operators share. An exponent that is handed to a rounding
# routine is the IEEE field plus 512, so that it stays positive far below the subnormals.
routines:
  FloatDigits:
    doc: Gives a float's 24 digits at the top of a word. A subnormal's first one is 0.
    params: {x: U32}
    steps: x<<8&0x7FFFFFFF | ite(x&0x7F800000 == 0, 0, 0x80000000)
  FloatSignificand:
    doc: Gives a float's digits with the first 1 at the top, or 0.
    params: {x: U32}
    steps: |
      digits := FloatDigits(x)
      Shl(digits, Clz(digits))
  FloatExponent:
    doc: Gives the IEEE field that goes with FloatSignificand. A subnormal's is 0 or wraps below it.
    params: {x: U32}
    steps: Max(x>>23&0xFF, 1) - Clz(FloatDigits(x))
  FloatOrder:
    doc: Gives a word that orders floats as they compare, with both zeros alike.
    params: {x: U32}
    steps: ite(x>>31 == 0, 0x80000000+x, -x)
  FloatRank:
    doc: Gives a word that orders floats with -0 below +0.
    params: {x: U32}
    steps: x ^ (-(x >> 31) | 0x80000000)
  FloatFraction:
    doc: Gives the mask of the bits that a float loses when it is truncated.
    params: {x: U32}
    steps: ite(x&0x7FFFFFFF < 0x3F800000, 0x7FFFFFFF, Shr(0x7FFFFF, Min(x>>23&0xFF-127, 31)))
  FloatAway:
    doc: Rounds a float away from zero, to a whole number.
    params: {x: U32}
    steps: |
      fraction := FloatFraction(x)
      ite(x&fraction == 0, x, ite(fraction == 0x7FFFFFFF, x&0x80000000|0x3F800000, (x|fraction)+1))
  ShiftSticky:
    doc: Shifts right by at most 31, and sets the last bit if any 1 was lost.
    params: {x: U32, count: U32}
    steps: |
      limited := Min(count, 31)
      shifted := Shr(x, limited)
      shifted | bit(Shl(shifted, limited) != x)
  RoundFloat:
    doc: >-
      Gives the float nearest to some digits, whose top bit has this exponent. Their last bit may
      stand for all that follow, if at least 26 others are significant.
    params: {sign: U32, exponent: U32, digits: U32}
    steps: |
      zeros := Clz(digits)
      field := exponent - zeros
      kept := ShiftSticky(Shl(digits, zeros), 513-Min(field, 513))
      rounded := kept>>8 + (kept&0xFF+0x7F+kept>>8&1)>>8
      // The first digit adds 1 to the field, and so does a carry out of the digits.
      magnitude := (Max(field, 513)-513)<<23 + rounded
      sign | ite(digits == 0, 0, ite(field >= 767, 0x7F800000, magnitude))
  RoundWideFloat:
    doc: Is RoundFloat for 64 digits.
    params: {sign: U32, exponent: U32, digits: U64}
    steps: |
      zeros := Clz(digits)
      raised := Shl(digits, zeros)
      RoundFloat(sign, exponent-zeros, hi(raised)|bit(lo(raised) != 0))
