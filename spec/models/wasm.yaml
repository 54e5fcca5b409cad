# The numeric instructions of WebAssembly 2.0. A trap counts as undefined. Each has the bytes of its
# opcode as one number, against which the target's grammar is checked.
syntax: stack
types:
  u32: [i32]
  u64: [i64]
  f32: [f32]
  f64: [f64]
reinterpret:
  f32: {from: $a f32.reinterpret_i32, to: $a i32.reinterpret_f32}
  f64: {from: $a f64.reinterpret_i64, to: $a i64.reinterpret_f64}

operations:
  i32.eqz(u32) u32: {code: 0x45, meaning: a == 0}
  i32.eq(u32, u32) u32: {code: 0x46, meaning: a == b}
  i32.ne(u32, u32) u32: {code: 0x47, meaning: a != b}
  i32.lt_s(u32, u32) u32: {code: 0x48, meaning: "slt(a, b)"}
  i32.lt_u(u32, u32) u32: {code: 0x49, meaning: a < b}
  i32.gt_s(u32, u32) u32: {code: 0x4A, meaning: "slt(b, a)"}
  i32.gt_u(u32, u32) u32: {code: 0x4B, meaning: a > b}
  i32.le_s(u32, u32) u32: {code: 0x4C, meaning: "!slt(b, a)"}
  i32.le_u(u32, u32) u32: {code: 0x4D, meaning: a <= b}
  i32.ge_s(u32, u32) u32: {code: 0x4E, meaning: "!slt(a, b)"}
  i32.ge_u(u32, u32) u32: {code: 0x4F, meaning: a >= b}
  i32.clz(u32) u32: {code: 0x67, meaning: clz(a)}
  i32.ctz(u32) u32: {code: 0x68, meaning: ctz(a)}
  i32.popcnt(u32) u32: {code: 0x69, meaning: popcount(a)}
  i32.add(u32, u32) u32: {code: 0x6A, meaning: a + b}
  i32.sub(u32, u32) u32: {code: 0x6B, meaning: a - b}
  i32.mul(u32, u32) u32: {code: 0x6C, meaning: a * b}
  i32.div_s(u32, u32) u32: {code: 0x6D, meaning: "sdiv(a, b)", undefined: b == 0 || a == sign && ^b == 0}
  i32.div_u(u32, u32) u32: {code: 0x6E, meaning: a / b, undefined: b == 0}
  i32.rem_s(u32, u32) u32: {code: 0x6F, meaning: "srem(a, b)", undefined: b == 0}
  i32.rem_u(u32, u32) u32: {code: 0x70, meaning: a % b, undefined: b == 0}
  i32.and(u32, u32) u32: {code: 0x71, meaning: a & b}
  i32.or(u32, u32) u32: {code: 0x72, meaning: a | b}
  i32.xor(u32, u32) u32: {code: 0x73, meaning: a ^ b}
  i32.shl(u32, u32) u32: {code: 0x74, meaning: a << (b & 31)}
  i32.shr_s(u32, u32) u32: {code: 0x75, meaning: "sar(a, b&31)"}
  i32.shr_u(u32, u32) u32: {code: 0x76, meaning: a >> (b & 31)}
  i32.rotl(u32, u32) u32: {code: 0x77, meaning: a<<(b&31) | a>>(-b&31)}
  i32.rotr(u32, u32) u32: {code: 0x78, meaning: a>>(b&31) | a<<(-b&31)}

  i64.eqz(u64) u32: {code: 0x50, meaning: a == 0}
  i64.eq(u64, u64) u32: {code: 0x51, meaning: a == b}
  i64.ne(u64, u64) u32: {code: 0x52, meaning: a != b}
  i64.lt_s(u64, u64) u32: {code: 0x53, meaning: "slt(a, b)"}
  i64.lt_u(u64, u64) u32: {code: 0x54, meaning: a < b}
  i64.gt_s(u64, u64) u32: {code: 0x55, meaning: "slt(b, a)"}
  i64.gt_u(u64, u64) u32: {code: 0x56, meaning: a > b}
  i64.le_s(u64, u64) u32: {code: 0x57, meaning: "!slt(b, a)"}
  i64.le_u(u64, u64) u32: {code: 0x58, meaning: a <= b}
  i64.ge_s(u64, u64) u32: {code: 0x59, meaning: "!slt(a, b)"}
  i64.ge_u(u64, u64) u32: {code: 0x5A, meaning: a >= b}
  i64.clz(u64) u64: {code: 0x79, meaning: clz(a)}
  i64.ctz(u64) u64: {code: 0x7A, meaning: ctz(a)}
  i64.popcnt(u64) u64: {code: 0x7B, meaning: popcount(a)}
  i64.add(u64, u64) u64: {code: 0x7C, meaning: a + b}
  i64.sub(u64, u64) u64: {code: 0x7D, meaning: a - b}
  i64.mul(u64, u64) u64: {code: 0x7E, meaning: a * b}
  i64.div_u(u64, u64) u64: {code: 0x80, meaning: a / b, undefined: b == 0}
  i64.rem_u(u64, u64) u64: {code: 0x82, meaning: a % b, undefined: b == 0}
  i64.and(u64, u64) u64: {code: 0x83, meaning: a & b}
  i64.or(u64, u64) u64: {code: 0x84, meaning: a | b}
  i64.xor(u64, u64) u64: {code: 0x85, meaning: a ^ b}
  i64.shl(u64, u64) u64: {code: 0x86, meaning: a << (lo(b) & 63)}
  i64.shr_s(u64, u64) u64: {code: 0x87, meaning: "sar(a, lo(b)&63)"}
  i64.shr_u(u64, u64) u64: {code: 0x88, meaning: a >> (lo(b) & 63)}
  i64.rotl(u64, u64) u64: {code: 0x89, meaning: a<<(lo(b)&63) | a>>(-lo(b)&63)}
  i64.rotr(u64, u64) u64: {code: 0x8A, meaning: a>>(lo(b)&63) | a<<(-lo(b)&63)}

  f32.eq(f32, f32) u32: {code: 0x5B, meaning: "feq(a, b)"}
  f32.ne(f32, f32) u32: {code: 0x5C, meaning: "!feq(a, b)"}
  f32.lt(f32, f32) u32: {code: 0x5D, meaning: "flt(a, b)"}
  f32.gt(f32, f32) u32: {code: 0x5E, meaning: "flt(b, a)"}
  f32.le(f32, f32) u32: {code: 0x5F, meaning: "flt(a, b) || feq(a, b)"}
  f32.ge(f32, f32) u32: {code: 0x60, meaning: "flt(b, a) || feq(a, b)"}
  f32.abs(f32) f32: {code: 0x8B, meaning: a &^ sign}
  f32.neg(f32) f32: {code: 0x8C, meaning: a ^ sign}
  f32.ceil(f32) f32: {code: 0x8D, meaning: fceil(a)}
  f32.floor(f32) f32: {code: 0x8E, meaning: ffloor(a)}
  f32.trunc(f32) f32: {code: 0x8F, meaning: ftrunc(a)}
  f32.nearest(f32) f32: {code: 0x90, meaning: fnearest(a)}
  f32.sqrt(f32) f32: {code: 0x91, meaning: fsqrt(a)}
  f32.add(f32, f32) f32: {code: 0x92, meaning: "fadd(a, b)"}
  f32.sub(f32, f32) f32: {code: 0x93, meaning: "fadd(a, b^sign)"}
  f32.mul(f32, f32) f32: {code: 0x94, meaning: "fmul(a, b)"}
  f32.div(f32, f32) f32: {code: 0x95, meaning: "fdiv(a, b)"}
  f32.min(f32, f32) f32: {code: 0x96, meaning: "ite(flt(a, b), a, ite(flt(b, a), b, ite(feq(a, b), a|b, 0x7FC00000)))"}
  f32.max(f32, f32) f32: {code: 0x97, meaning: "ite(flt(a, b), b, ite(flt(b, a), a, ite(feq(a, b), a&b, 0x7FC00000)))"}
  f64.lt(f64, f64) u32: {code: 0x63, meaning: "dlt(a, b)"}
  f64.gt(f64, f64) u32: {code: 0x64, meaning: "dlt(b, a)"}
  f64.add(f64, f64) f64: {code: 0xA0, meaning: "dadd(a, b)"}
  f64.sub(f64, f64) f64: {code: 0xA1, meaning: "dadd(a, b^sign)"}
  f64.mul(f64, f64) f64: {code: 0xA2, meaning: "dmul(a, b)"}

  i32.wrap_i64(u64) u32: {code: 0xA7, meaning: lo(a)}
  i64.extend_i32_s(u32) u64: {code: 0xAC, meaning: "join(a, sar(a, 31))"}
  i64.extend_i32_u(u32) u64: {code: 0xAD, meaning: "join(a, 0)"}
  f32.convert_i32_s(u32) f32: {code: 0xB2, meaning: "stof(join(a, -(a >> 31)))"}
  f32.convert_i32_u(u32) f32: {code: 0xB3, meaning: "utof(join(a, 0))"}
  f32.convert_i64_u(u64) f32: {code: 0xB5, meaning: utof(a)}
  f32.demote_f64(f64) f32: {code: 0xB6, meaning: dnarrow(a)}
  f64.promote_f32(f32) f64: {code: 0xBB, meaning: dwiden(a)}
  i32.reinterpret_f32(f32) u32: {code: 0xBC, meaning: a}
  i64.reinterpret_f64(f64) u64: {code: 0xBD, meaning: a}
  f32.reinterpret_i32(u32) f32: {code: 0xBE, meaning: a}
  f64.reinterpret_i64(u64) f64: {code: 0xBF, meaning: a}
  i32.trunc_sat_f32_s(f32) u32: {code: 0xFC00, meaning: "ite(slt(ftos(a), 0xFFFFFFFF80000000), 0x80000000, ite(slt(0x7FFFFFFF, ftos(a)), 0x7FFFFFFF, lo(ftos(a))))"}
  i32.trunc_sat_f32_u(f32) u32: {code: 0xFC01, meaning: "ite(hi(ftou(a)) == 0, lo(ftou(a)), 0xFFFFFFFF)"}
  i64.trunc_sat_f32_u(f32) u64: {code: 0xFC05, meaning: ftou(a)}
