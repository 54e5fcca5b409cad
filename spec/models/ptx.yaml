# The integer, float, logic, comparison and conversion instructions of the PTX ISA.
syntax: ptx
types:
  bool: [pred]
  u32: [b32]
  u64: [b64]
  i32: [s32]
  i64: [s64]
  f32: [f32]

generic:
  u32 u64 s32 s64:
    add.T(T, T) T: a + b
    sub.T(T, T) T: a - b
    mul.lo.T(T, T) T: a * b
    mad.lo.T(T, T, T) T: a*b + c
  u32 u64:
    mul.hi.T(T, T) T: mulhi(a, b)
    div.T(T, T) T: {meaning: a / b, undefined: b == 0}
    rem.T(T, T) T: {meaning: a % b, undefined: b == 0}
    min.T(T, T) T: ite(a < b, a, b)
    max.T(T, T) T: ite(a > b, a, b)
    sad.T(T, T, T) T: c + ite(a < b, b-a, a-b)
    setp.lt.T(T, T) pred: a < b
    setp.le.T(T, T) pred: a <= b
    setp.gt.T(T, T) pred: a > b
    setp.ge.T(T, T) pred: a >= b
  s32 s64:
    neg.T(T) T: -a
    # How a negative operand rounds depends on the machine.
    div.T(T, T) T: {meaning: "sdiv(a, b)", undefined: b == 0 || a|b >= sign}
    rem.T(T, T) T: {meaning: "srem(a, b)", undefined: b == 0 || a|b >= sign}
    min.T(T, T) T: ite(slt(a, b), a, b)
    max.T(T, T) T: ite(slt(b, a), a, b)
    shr.T(T, u32) T: sar(a, b)
    setp.lt.T(T, T) pred: slt(a, b)
    setp.le.T(T, T) pred: "!slt(b, a)"
    setp.gt.T(T, T) pred: slt(b, a)
    setp.ge.T(T, T) pred: "!slt(a, b)"
  # A shift's count is clamped to the width, not masked.
  b32 b64 u32 u64:
    shr.T(T, u32) T: a >> b
  b32 b64:
    shl.T(T, u32) T: a << b
    and.T(T, T) T: a & b
    or.T(T, T) T: a | b
    xor.T(T, T) T: a ^ b
    not.T(T) T: ^a
    popc.T(T) u32: popcount(a)
    clz.T(T) u32: clz(a)
    brev.T(T) T: reverse(a)
  b32 b64 u32 u64 s32 s64:
    mov.T(T) T: a
    selp.T(T, T, pred) T: ite(c, a, b)
    setp.eq.T(T, T) pred: a == b
    setp.ne.T(T, T) pred: a != b

operations:
  mov.pred(pred) pred: a
  not.pred(pred) pred: "!a"
  and.pred(pred, pred) pred: a && b
  or.pred(pred, pred) pred: a || b
  xor.pred(pred, pred) pred: a && !b || !a && b
  mul.wide.u32(u32, u32) u64: join(a*b, mulhi(a, b))
  bfind.u32(u32) u32: 31 - clz(a)
  shf.l.wrap.b32(u32, u32, u32) u32: hi(join(a, b) << (c & 31))
  shf.r.wrap.b32(u32, u32, u32) u32: lo(join(a, b) >> (c & 31))
  shf.l.clamp.b32(u32, u32, u32) u32: hi(join(a, b) << ite(c < 32, c, 32))
  shf.r.clamp.b32(u32, u32, u32) u32: lo(join(a, b) >> ite(c < 32, c, 32))
  dp4a.u32.u32(u32, u32, u32) u32: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24) + c
  dp4a.s32.s32(s32, s32, s32) s32: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24) + c
  cvt.u64.u32(u32) u64: join(a, 0)
  cvt.s64.s32(s32) s64: join(a, sar(a, 31))
  cvt.u32.u64(u64) u32: lo(a)
  # Float arithmetic has a model only with .rn, which keeps it from being fused, and without .ftz.
  add.rn.f32(f32, f32) f32: fadd(a, b)
  sub.rn.f32(f32, f32) f32: fadd(a, b^sign)
  mul.rn.f32(f32, f32) f32: fmul(a, b)
  div.rn.f32(f32, f32) f32: fdiv(a, b)
  fma.rn.f32(f32, f32, f32) f32: ffma(a, b, c)
  sqrt.rn.f32(f32) f32: fsqrt(a)
  neg.f32(f32) f32: a ^ sign
  abs.f32(f32) f32: a &^ sign
  # One NaN gives the other operand.
  min.f32(f32, f32) f32: ite(flt(a, b) || !feq(b, b), a, ite(feq(a, b), a|b, b))
  max.f32(f32, f32) f32: ite(flt(b, a) || !feq(b, b), a, ite(feq(a, b), a&b, b))
  setp.eq.f32(f32, f32) pred: feq(a, b)
  setp.neu.f32(f32, f32) pred: "!feq(a, b)"
  setp.lt.f32(f32, f32) pred: flt(a, b)
  setp.gt.f32(f32, f32) pred: flt(b, a)
  setp.le.f32(f32, f32) pred: flt(a, b) || feq(a, b)
  setp.ge.f32(f32, f32) pred: flt(b, a) || feq(a, b)
  setp.nan.f32(f32, f32) pred: "!feq(a, a) || !feq(b, b)"
  set.eq.u32.f32(f32, f32) u32: -bit(feq(a, b))
  set.lt.u32.f32(f32, f32) u32: -bit(flt(a, b))
  set.le.u32.f32(f32, f32) u32: -bit(flt(a, b) || feq(a, b))
  set.nan.u32.f32(f32, f32) u32: -bit(!feq(a, a) || !feq(b, b))
  cvt.rmi.f32.f32(f32) f32: ffloor(a)
  cvt.rpi.f32.f32(f32) f32: fceil(a)
  cvt.rzi.f32.f32(f32) f32: ftrunc(a)
  cvt.rni.f32.f32(f32) f32: fnearest(a)
  cvt.rn.f32.u32(u32) f32: utof(join(a, 0))
  cvt.rn.f32.s32(s32) f32: stof(join(a, -(a >> 31)))
  cvt.rn.f32.u64(u64) f32: utof(a)
  cvt.rzi.u32.f32(f32) u32: ite(hi(ftou(a)) == 0, lo(ftou(a)), 0xFFFFFFFF)
  cvt.rzi.s32.f32(f32) s32: ite(slt(ftos(a), 0xFFFFFFFF80000000), 0x80000000, ite(slt(0x7FFFFFFF, ftos(a)), 0x7FFFFFFF, lo(ftos(a))))
  cvt.rzi.u64.f32(f32) u64: ite(feq(a, a), ftou(a), 0x8000000000000000)
