# GLSL 4.50: its operators on scalars, and its integer functions. Its implicit conversion from int
# to uint has no model, so a row must write the cast. uint64_t is that of
# GL_EXT_shader_explicit_arithmetic_types_int64.
extends: infix
syntax: c
types:
  bool: [bool]
  u32: [uint]
  i32: [int]
  u64: [uint64_t]
literals:
  N: i32
  Nu: u32
  Nul: u64
needs:
  dotPacked4x8EXT(u32, u32): dot-bytes
  dotPacked4x8EXT(i32, i32): dot-bytes

generic:
  u32 i32:
    +(T, T) T: a + b
    -(T, T) T: a - b
    "*(T, T) T": a * b
    -(T) T: -a
    ~(T) T: ^a
    <<(T, u32|i32) T: {meaning: a << b, undefined: b >= 32}
    bitCount(T) i32: popcount(a)
    findLSB(T) i32: ite(a == 0, 0xFFFFFFFF, ctz(a))
    bitfieldReverse(T) T: reverse(a)
  u32 u64:
    ">>(T, u32|i32) T": {meaning: a >> b, undefined: b >= bits}
    min(T, T) T: ite(b < a, b, a)
    max(T, T) T: ite(a < b, b, a)

operations:
  ~(u64) u64: ^a
  <<(u64, u32|i32) u64: {meaning: a << b, undefined: b >= 64}
  /(i32, i32) i32: {meaning: "sdiv(a, b)", undefined: b == 0 || a == sign && ^b == 0}
  "%(i32, i32) i32": {meaning: "srem(a, b)", undefined: b == 0 || a|b >= sign}
  ">>(i32, u32|i32) i32": {meaning: "sar(a, b)", undefined: b >= 32}
  min(i32, i32) i32: ite(slt(b, a), b, a)
  max(i32, i32) i32: ite(slt(a, b), b, a)
  findMSB(u32) i32: 31 - clz(a)
  umulExtended(u32, u32) u32, u32: {meaning: "mulhi(a, b)", second: a * b, outputs: true}
  dotPacked4x8EXT(u32, u32) u32: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24)
  dotPacked4x8EXT(i32, i32) i32: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24)
