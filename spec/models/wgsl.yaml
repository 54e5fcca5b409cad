# WGSL: its expressions and built-in functions on scalars, as they behave at run time.
extends: infix
syntax: wgsl
types:
  bool: [bool]
  u32: [u32]
  i32: [i32]
literals:
  N: untyped
  Nu: u32
  Ni: i32
needs:
  dot4U8Packed(u32, u32): dot-bytes
  dot4I8Packed(u32, u32): dot-bytes

generic:
  u32 i32:
    +(T, T) T: a + b
    -(T, T) T: a - b
    "*(T, T) T": a * b
    ~(T) T: ^a
    # At run time the count is masked, but a constant one of 32 or more is an error.
    <<(T, u32) T: {meaning: a << b, undefined: b >= 32}
    select(T, T, bool) T: ite(c, b, a)
    countOneBits(T) T: popcount(a)
    countLeadingZeros(T) T: clz(a)
    countTrailingZeros(T) T: ctz(a)
    firstTrailingBit(T) T: ite(a == 0, 0xFFFFFFFF, ctz(a))
    reverseBits(T) T: reverse(a)

operations:
  -(i32) i32: -a
  -(untyped) untyped: -a
  /(u32, u32) u32: ite(b == 0, a, a/b)
  # At run time x % 0 is 0, but a constant divisor of 0 is an error.
  "%(u32, u32) u32": {meaning: a % b, undefined: b == 0}
  # WGSL defines these for negative operands, but hands them to drivers that do not.
  /(i32, i32) i32: {meaning: "sdiv(a, b)", undefined: b == 0 || a == sign && ^b == 0}
  "%(i32, i32) i32": {meaning: "srem(a, b)", undefined: b == 0 || a|b >= sign}
  ">>(u32, u32) u32": {meaning: a >> b, undefined: b >= 32}
  ">>(i32, u32) i32": {meaning: "sar(a, b)", undefined: b >= 32}
  "&(bool, bool) bool": a && b
  "|(bool, bool) bool": a || b
  select(bool, bool, bool) bool: c && b || !c && a
  bitcast<i32>(u32) i32: a
  bitcast<u32>(i32) u32: a
  min(u32, u32) u32: ite(b < a, b, a)
  max(u32, u32) u32: ite(a < b, b, a)
  min(i32, i32) i32: ite(slt(b, a), b, a)
  max(i32, i32) i32: ite(slt(a, b), b, a)
  firstLeadingBit(u32) u32: 31 - clz(a)
  dot4U8Packed(u32, u32) u32: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24)
  dot4I8Packed(u32, u32) i32: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24)
