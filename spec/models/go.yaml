# Go: the operators of its specification, and packages math and math/bits. int has 64 bits, as on
# every system that isobyte is built for. A panic counts as undefined.
extends: infix
syntax: go
types:
  bool: [bool]
  u32: [uint32]
  i32: [int32]
  u64: [uint64]
  i64: [int, int64]
  f32: [float32]
  f64: [float64]
literals:
  N: untyped
reinterpret:
  f32: {from: math.Float32frombits($a), to: math.Float32bits($a)}
  f64: {from: math.Float64frombits($a), to: math.Float64bits($a)}

generic:
  u32 u64 i32 i64:
    +(T, T) T: a + b
    -(T, T) T: a - b
    "*(T, T) T": a * b
    -(T) T: -a
    ^(T) T: ^a
    "&^(T, T) T": a &^ b
    <<(T, u32) T: a << b
  u32 u64:
    ">>(T, u32) T": a >> b
    min(T, T) T: ite(b < a, b, a)
    max(T, T) T: ite(a < b, b, a)
  i32 i64:
    /(T, T) T: {meaning: "sdiv(a, b)", undefined: b == 0}
    "%(T, T) T": {meaning: "srem(a, b)", undefined: b == 0}
    ">>(T, u32) T": sar(a, b)
  i32 i64 untyped:
    min(T, T) T: ite(slt(b, a), b, a)
    max(T, T) T: ite(slt(a, b), b, a)
  # Constants are exact. These cannot overflow the 128 bits that hold them.
  untyped:
    +(T, T) T: a + b
    -(T, T) T: a - b
    -(T) T: -a
    "&(T, T) T": a & b
    "|(T, T) T": a | b
    ==(T, T) bool: a == b
    "!=(T, T) bool": a != b

operations:
  bits.OnesCount32(u32) i64: popcount(a)
  bits.OnesCount64(u64) i64: popcount(a)
  bits.LeadingZeros32(u32) i64: clz(a)
  bits.LeadingZeros64(u64) i64: clz(a)
  bits.TrailingZeros32(u32) i64: ctz(a)
  bits.TrailingZeros64(u64) i64: ctz(a)
  bits.Reverse32(u32) u32: reverse(a)
  bits.RotateLeft32(u32, i64) u32: a<<(lo(b)&31) | a>>(-lo(b)&31)
  bits.RotateLeft64(u64, i64) u64: a<<(lo(b)&63) | a>>(-lo(b)&63)
  bits.Mul32(u32, u32) u32, u32: {meaning: "mulhi(a, b)", second: a * b}
  bits.Mul64(u64, u64) u64, u64: {meaning: "mulhi(a, b)", second: a * b}
  min(f32, f32) f32: ite(flt(a, b), a, ite(flt(b, a), b, ite(feq(a, b), a|b, 0x7FC00000)))
  max(f32, f32) f32: ite(flt(a, b), b, ite(flt(b, a), a, ite(feq(a, b), a&b, 0x7FC00000)))
  math.Float32frombits(u32) f32: a
  math.Float32bits(f32) u32: a
  math.Float64frombits(u64) f64: a
  math.Float64bits(f64) u64: a
  math.Sqrt(f64) f64: dsqrt(a)
  math.Floor(f64) f64: dfloor(a)
  math.Ceil(f64) f64: dceil(a)
  math.Trunc(f64) f64: dtrunc(a)
  math.RoundToEven(f64) f64: dnearest(a)
