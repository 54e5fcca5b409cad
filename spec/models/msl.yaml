# Metal Shading Language 2.3: its operators on scalars, and its integer functions.
# Metal masks a shift count, but this keeps C's stricter rule, since the shim compiles it as C++.
extends: c11
types:
  u32: [uint, uint32_t]
  i32: [int32_t]
  u64: [ulong, uint64_t, unsigned long]
  i64: [long, int64_t]
literals:
  Nl: i64
  Nul: u64
# The parameter block's word 3 is in no field, so every host leaves it 0.
zeros: ["iso_params[3]"]

generic:
  u32 u64:
    min(T, T) T: ite(b < a, b, a)
    max(T, T) T: ite(a < b, b, a)
    mulhi(T, T) T: mulhi(a, b)
    absdiff(T, T) T: ite(a > b, a-b, b-a)
    addsat(T, T) T: ite(b > ^a, a|^a, a+b)
    subsat(T, T) T: ite(b > a, 0, a-b)
    popcount(T) T: popcount(a)
    clz(T) T: clz(a)
    ctz(T) T: ctz(a)
  i32 i64:
    "%(T, T) T": {meaning: "srem(a, b)", undefined: b == 0 || a|b >= sign}
    min(T, T) T: ite(slt(b, a), b, a)
    max(T, T) T: ite(slt(a, b), b, a)

operations:
  reverse_bits(u32) u32: reverse(a)
  as_type<i32>(u32) i32: a
  as_type<u32>(i32) u32: a
  as_type<i64>(u64) i64: a
  as_type<u64>(i64) u64: a
  # The specification does not say what a count of the width or more does.
  rotate(u32, u32) u32: {meaning: a<<b | a>>(32-b), undefined: b >= 32}
  rotate(u64, u64) u64: {meaning: a<<lo(b) | a>>(64-lo(b)), undefined: b >= 64}
