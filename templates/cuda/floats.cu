// Each float operation is one PTX instruction on the value's bits. CUDA's own operators and
// intrinsics would flush subnormals under -ftz or --use_fast_math, and no macro shows those.

// helper iso_add
static __device__ __forceinline__ u32 iso_add(u32 a, u32 b) {
  u32 r;
  asm("add.rn.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_sub
static __device__ __forceinline__ u32 iso_sub(u32 a, u32 b) {
  u32 r;
  asm("sub.rn.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_mul
static __device__ __forceinline__ u32 iso_mul(u32 a, u32 b) {
  u32 r;
  asm("mul.rn.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_div
static __device__ __forceinline__ u32 iso_div(u32 a, u32 b) {
  u32 r;
  asm("div.rn.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_fma
static __device__ __forceinline__ u32 iso_fma(u32 a, u32 b, u32 c) {
  u32 r;
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  return r;
}

// helper iso_negate
static __device__ __forceinline__ u32 iso_negate(u32 a) {
  u32 r;
  asm("neg.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_abs
static __device__ __forceinline__ u32 iso_abs(u32 a) {
  u32 r;
  asm("abs.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_sqrt
static __device__ __forceinline__ u32 iso_sqrt(u32 a) {
  u32 r;
  asm("sqrt.rn.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_floor
static __device__ __forceinline__ u32 iso_floor(u32 a) {
  u32 r;
  asm("cvt.rmi.f32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_ceil
static __device__ __forceinline__ u32 iso_ceil(u32 a) {
  u32 r;
  asm("cvt.rpi.f32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_trunc
static __device__ __forceinline__ u32 iso_trunc(u32 a) {
  u32 r;
  asm("cvt.rzi.f32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_round_even
static __device__ __forceinline__ u32 iso_round_even(u32 a) {
  u32 r;
  asm("cvt.rni.f32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_eq
static __device__ __forceinline__ u32 iso_eq(u32 a, u32 b) {
  u32 r;
  asm("set.eq.u32.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_lt
static __device__ __forceinline__ u32 iso_lt(u32 a, u32 b) {
  u32 r;
  asm("set.lt.u32.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_le
static __device__ __forceinline__ u32 iso_le(u32 a, u32 b) {
  u32 r;
  asm("set.le.u32.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_nan
static __device__ __forceinline__ u32 iso_nan(u32 a, u32 b) {
  u32 r;
  asm("set.nan.u32.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_min_number
static __device__ __forceinline__ u32 iso_min_number(u32 a, u32 b) {
  u32 r;
  asm("min.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_max_number
static __device__ __forceinline__ u32 iso_max_number(u32 a, u32 b) {
  u32 r;
  asm("max.f32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}

// helper iso_from_u32
static __device__ __forceinline__ u32 iso_from_u32(u32 a) {
  u32 r;
  asm("cvt.rn.f32.u32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_to_u32
static __device__ __forceinline__ u32 iso_to_u32(u32 a) {
  u32 r;
  asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_from_i32
static __device__ __forceinline__ u32 iso_from_i32(u32 a) {
  u32 r;
  asm("cvt.rn.f32.s32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_to_i32
static __device__ __forceinline__ u32 iso_to_i32(u32 a) {
  u32 r;
  asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(r) : "r"(a));
  return r;
}

// helper iso_from_u64
static __device__ __forceinline__ u32 iso_from_u64(u64 a) {
  u32 r;
  asm("cvt.rn.f32.u64 %0, %1;" : "=r"(r) : "l"(a));
  return r;
}

// helper iso_to_u64
static __device__ __forceinline__ u64 iso_to_u64(u32 a) {
  u64 r;
  asm("cvt.rzi.u64.f32 %0, %1;" : "=l"(r) : "r"(a));
  return r;
}
