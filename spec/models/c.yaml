# C11 with <stdint.h> and the built-in functions in GCC's manual, which clang has too.
# Floats are as in its Annex F, in the mode and under the pragmas that the templates set.
extends: c11
types:
  bool: [_Bool]
  u32: [uint32_t]
  i32: [int32_t]
  u64: [uint64_t, unsigned long long]
  i64: [int64_t, long long]
  u128: [unsigned __int128]
  f32: [float]
  f64: [double]
literals:
  Nll: i64
  "Null": u64
# The skeleton reads it from a volatile 0.
zeros: [iso_zero]
reinterpret:
  f32: {from: "(union { uint32_t u; float f; }){.u = $a}.f", to: "(union { uint32_t u; float f; }){.f = $a}.u"}
  f64: {from: "(union { uint64_t u; double f; }){.u = $a}.f", to: "(union { uint64_t u; double f; }){.f = $a}.u"}

operations:
  "*(u128, u128) u128": a * b
  ">>(u128, u32|i32) u128": {meaning: a >> b, undefined: b >= bits}
  __builtin_popcount(u32) i32: popcount(a)
  __builtin_popcountll(u64) i32: popcount(a)
  __builtin_clz(u32) i32: {meaning: clz(a), undefined: a == 0}
  __builtin_clzll(u64) i32: {meaning: clz(a), undefined: a == 0}
  __builtin_ctz(u32) i32: {meaning: ctz(a), undefined: a == 0}
  __builtin_ctzll(u64) i32: {meaning: ctz(a), undefined: a == 0}
  __builtin_bswap32(u32) u32: a<<24 | (a&0xFF00)<<8 | a>>8&0xFF00 | a>>24
  __builtin_fabsf(f32) f32: a &^ sign
  __builtin_sqrtf(f32) f32: fsqrt(a)
  __builtin_fmaf(f32, f32, f32) f32: ffma(a, b, c)
  __builtin_floorf(f32) f32: ffloor(a)
  __builtin_ceilf(f32) f32: fceil(a)
  __builtin_truncf(f32) f32: ftrunc(a)
  __builtin_rintf(f32) f32: fnearest(a)
  __builtin_assoc_barrier(f32) f32: {meaning: a, only: gcc 12 and later}
  __builtin_elementwise_sqrt(f32) f32: {meaning: fsqrt(a), only: clang 18 and later}
  __builtin_elementwise_fma(f32, f32, f32) f32: {meaning: "ffma(a, b, c)", only: clang 17 and later}
