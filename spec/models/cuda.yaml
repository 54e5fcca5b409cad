# CUDA C++: the operators of C, and the integer intrinsics of the CUDA Math API.
# Its float operators have no model, since a compiler option makes them flush subnormals.
extends: c11
assembly: ptx
types:
  u64: [unsigned long long]
  i64: [long long]
literals:
  Nll: i64
  "Null": u64

generic:
  u32 u64:
    min(T, T) T: ite(b < a, b, a)
    max(T, T) T: ite(a < b, b, a)
  i32 i64:
    min(T, T) T: ite(slt(b, a), b, a)
    max(T, T) T: ite(slt(a, b), b, a)

operations:
  __funnelshift_l(u32, u32, u32) u32: hi(join(a, b) << (c & 31))
  __funnelshift_r(u32, u32, u32) u32: lo(join(a, b) >> (c & 31))
  __umulhi(u32, u32) u32: mulhi(a, b)
  __umul64hi(u64, u64) u64: mulhi(a, b)
  __popc(u32) i32: popcount(a)
  __popcll(u64) i32: popcount(a)
  __clz(i32) i32: clz(a)
  __clzll(i64) i32: clz(a)
  __ffs(i32) i32: ite(a == 0, 0, ctz(a)+1)
  __ffsll(i64) i32: ite(a == 0, 0, ctz(a)+1)
  __brev(u32) u32: reverse(a)
  __brevll(u64) u64: reverse(a)
  __dp4a(u32, u32, u32) u32: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24) + c
  __dp4a(i32, i32, i32) i32: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24) + c
