# OpenCL C 1.2: its operators on scalars, and its integer and exact float functions.
extends: c11
zeros: ["iso_params[3]"]
types:
  u32: [uint]
  u64: [ulong, unsigned long]
  i64: [long]
  f32: [float]
literals:
  Nl: i64
  Nul: u64
needs:
  f32: float32
  fma(f32, f32, f32): float32-fma
  /(f32, f32): float32-divide
  sqrt(f32): float32-divide
reinterpret:
  f32: {from: as_float($a), to: as_uint($a)}

generic:
  # Unlike C, a shift takes only the low bits of its count.
  u32 u64:
    <<(T, u32|i32) T: a << (b & (bits - 1))
    <<(T, u64) T: a << (lo(b) & (bits - 1))
    ">>(T, u32|i32) T": a >> (b & (bits - 1))
    ">>(T, u64) T": a >> (lo(b) & (bits - 1))
    min(T, T) T: ite(b < a, b, a)
    max(T, T) T: ite(a < b, b, a)
    mul_hi(T, T) T: mulhi(a, b)
    abs_diff(T, T) T: ite(a > b, a-b, b-a)
    add_sat(T, T) T: ite(b > ^a, a|^a, a+b)
    sub_sat(T, T) T: ite(b > a, 0, a-b)
    popcount(T) T: popcount(a)
    clz(T) T: clz(a)
  i32 i64:
    ">>(T, u32|i32) T": sar(a, b & (bits - 1))
    min(T, T) T: ite(slt(b, a), b, a)
    max(T, T) T: ite(slt(a, b), b, a)

operations:
  rotate(u32, u32) u32: a<<(b&31) | a>>(-b&31)
  rotate(u64, u64) u64: a<<(lo(b)&63) | a>>(-lo(b)&63)
  as_float(u32) f32: a
  as_uint(f32) u32: a
  sqrt(f32) f32: fsqrt(a)
  fma(f32, f32, f32) f32: ffma(a, b, c)
  floor(f32) f32: ffloor(a)
  ceil(f32) f32: fceil(a)
  trunc(f32) f32: ftrunc(a)
  rint(f32) f32: fnearest(a)
  convert_float_rte(u32) f32: utof(join(a, 0))
  convert_float_rte(i32) f32: stof(join(a, -(a >> 31)))
  convert_float_rte(u64) f32: utof(a)
  # That NaN gives 0 is only recommended.
  convert_uint_sat(f32) u32:
    meaning: ite(hi(ftou(a)) == 0, lo(ftou(a)), 0xFFFFFFFF)
    undefined: "!feq(a, a)"
  convert_int_sat(f32) i32:
    meaning: ite(slt(ftos(a), 0xFFFFFFFF80000000), 0x80000000, ite(slt(0x7FFFFFFF, ftos(a)), 0x7FFFFFFF, lo(ftos(a))))
    undefined: "!feq(a, a)"
  convert_ulong_sat(f32) u64:
    meaning: ftou(a)
    undefined: "!feq(a, a)"
