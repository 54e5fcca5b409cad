// helper f32
// A float travels as its bits. What follows keeps each operation exact under the host's own flags,
// or refuses them.
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "these flags would change the kernel's floats: put -fno-fast-math after them"
#endif
#if !defined(__aarch64__) && !(defined(__x86_64__) && defined(__SSE2_MATH__) && __FLT_EVAL_METHOD__ >= 0)
#error "the kernel's floats need arm64, or x86-64 with -mfpmath=sse"
#endif

typedef float f32;
typedef union { u32 bits; f32 value; } iso_word;

#ifdef __clang__
// clang has no macro for the parts of fast math, and its pragmas do not undo them all. Each lets the
// optimizer take one of these for a constant.
__attribute__((error("these flags would change the kernel's floats: put -fno-fast-math after them"))) void iso_refuse(void);
#define ISO_TAKEN_AS_ONE(x, y) __builtin_constant_p((iso_word){.value = x}.bits ^ (iso_word){.value = y}.bits)
__attribute__((used)) static void iso_check_flags(f32 a) {
  if (ISO_TAKEN_AS_ONE(a + 0.0f, a) || ISO_TAKEN_AS_ONE(a * 3.0f * 5.0f, a * 15.0f) ||
      ISO_TAKEN_AS_ONE(a / 3.0f, a * (1.0f / 3.0f)) || __builtin_constant_p(a != a) ||
      __builtin_constant_p(__builtin_isinf(a))) {
    iso_refuse();
  }
}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang diagnostic pop
#pragma clang fp contract(off) reassociate(off)
#else
// Nothing here reads errno or the exception flags, and gcc would keep loops scalar for their sake.
// With tree-ter it puts a long chain of tests off until its end, and spills all their operands.
#pragma GCC optimize("no-fast-math", "fp-contract=off", "no-math-errno", "no-trapping-math", "no-tree-ter")
#endif

#ifdef __has_builtin
#define ISO_HAS(builtin) __has_builtin(builtin)
#else
#define ISO_HAS(builtin) 0
#endif

// Where the processor lacks these instructions, their built-ins would call libm.
#if defined(__FMA__) || defined(__aarch64__)
#define ISO_FUSES
#endif
#if defined(__SSE4_1__) || defined(__aarch64__)
#define ISO_ROUNDS
#endif

// Another library may have left the thread flushing subnormals, or rounding some other way.
#ifdef __aarch64__
#define ISO_FLOAT_MODE 0u
static inline u64 iso_get_mode(void) { u64 mode; __asm__ volatile("mrs %0, fpcr" : "=r"(mode)); return mode; }
static inline void iso_set_mode(u64 mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#define ISO_FLOAT_MODE 0x1F80u
static inline u64 iso_get_mode(void) { return __builtin_ia32_stmxcsr(); }
static inline void iso_set_mode(u64 mode) { __builtin_ia32_ldmxcsr((u32)mode); }
#endif

// helper iso_float
static inline f32 iso_float(u32 a) { return (iso_word){.bits = a}.value; }

// helper iso_bits
static inline u32 iso_bits(f32 a) { return (iso_word){.value = a}.bits; }

// helper iso_rounded
// Keeps a product from being fused with a later sum. The pragmas are not enough: clang's
// -ffp-contract=fast overrides them, and so does the vectorizer of some gcc releases.
static inline u32 iso_rounded(f32 a, u32 hidden_zero) {
#if ISO_HAS(__builtin_assoc_barrier)
  (void)hidden_zero;
  return iso_bits(__builtin_assoc_barrier(a));
#else
  return iso_bits(a) ^ hidden_zero;
#endif
}

// helper iso_settled
static inline u32 iso_settled(u32 a) { return a ^ ((a ^ 0x7FC00000u) & (0u - (u32)(iso_float(a) != iso_float(a)))); }

// helper iso_sqrt
#if !ISO_HAS(__builtin_elementwise_sqrt)
// Without this, the compiler calls libm to set errno.
__attribute__((const)) f32 __builtin_sqrtf(f32);
#endif
static inline f32 iso_sqrt(f32 a) {
#if ISO_HAS(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(a);
#else
  return __builtin_sqrtf(a);
#endif
}

// helper iso_fma
typedef union { u64 bits; double value; } iso_long;
static inline f32 iso_fma(f32 a, f32 b, f32 c) {
#if defined(ISO_FUSES) && ISO_HAS(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#elif defined(ISO_FUSES)
  return __builtin_fmaf(a, b, c);
#else
  // The product is exact in a double. An inexact sum is moved to its odd neighbour, where the
  // second rounding cannot meet a false tie.
  const double product = (double)a * (double)b;
  const double sum = product + (double)c;
  const double part = sum - product;
  const double lost = (product - (sum - part)) + ((double)c - part);
  const u64 near = (iso_long){.value = sum}.bits;
  const u64 inexact = (u64)((lost < 0) | (lost > 0));
  const u64 beyond = (near ^ (iso_long){.value = lost}.bits) >> 63;
  return (f32)(iso_long){.bits = (near - (beyond & inexact)) | inexact}.value;
#endif
}

// helper iso_round_even
static inline u32 iso_round_even(u32 a) {
#ifdef ISO_ROUNDS
  return iso_bits(__builtin_rintf(iso_float(a)));
#else
  // From 2^23 on there is no room for a fraction, so a sum with that rounds it away.
  if ((a & 0x7FFFFFFFu) >= 0x4B000000u) return a;
  const f32 shift = iso_float(0x4B000000u);
  return iso_bits(iso_float(a & 0x7FFFFFFFu) + shift - shift) | (a & 0x80000000u);
#endif
}

// helper iso_floor
static inline u32 iso_floor(u32 a) {
#ifdef ISO_ROUNDS
  return iso_bits(__builtin_floorf(iso_float(a)));
#else
  if ((a & 0x7FFFFFFFu) >= 0x4B000000u) return a;
  const i32 whole = (i32)iso_float(a);
  return iso_bits((f32)(whole - ((f32)whole > iso_float(a)))) | (a & 0x80000000u);
#endif
}

// helper iso_ceil
static inline u32 iso_ceil(u32 a) {
#ifdef ISO_ROUNDS
  return iso_bits(__builtin_ceilf(iso_float(a)));
#else
  if ((a & 0x7FFFFFFFu) >= 0x4B000000u) return a;
  const i32 whole = (i32)iso_float(a);
  return iso_bits((f32)(whole + ((f32)whole < iso_float(a)))) | (a & 0x80000000u);
#endif
}

// helper iso_trunc
static inline u32 iso_trunc(u32 a) {
#ifdef ISO_ROUNDS
  return iso_bits(__builtin_truncf(iso_float(a)));
#else
  if ((a & 0x7FFFFFFFu) >= 0x4B000000u) return a;
  return iso_bits((f32)(i32)iso_float(a)) | (a & 0x80000000u);
#endif
}

// helper iso_min_f32
// The two choices differ only for a NaN or for zeros, and then their union has the right magnitude.
// The sign comes from the operands, since clang 14 may choose the wrong zero when it knows one of them.
static inline u32 iso_min_f32(f32 a, f32 b) {
  const u32 either = iso_bits(a < b ? a : b) | iso_bits(b < a ? b : a);
  return either | ((iso_bits(a) | iso_bits(b)) & 0x80000000u);
}

// helper iso_max_f32
static inline u32 iso_max_f32(f32 a, f32 b) {
  const u32 either = iso_bits(a > b ? a : b) | iso_bits(b > a ? b : a);
  return (either & 0x7FFFFFFFu) | (iso_bits(a) & iso_bits(b) & 0x80000000u);
}

// helper iso_to_u32
// C leaves a conversion out of range undefined, so such an operand is made 0 first.
static inline u32 iso_to_u32(u32 a) {
  const u32 whole = (u32)iso_float(a & (0u - (u32)(a < 0x4F800000u)));
  return whole | (0u - (u32)(iso_float(a) >= iso_float(0x4F800000u)));
}

// helper iso_to_i32
static inline u32 iso_to_i32(u32 a) {
  const u32 whole = (u32)(i32)iso_float(a & (0u - (u32)((a & 0x7FFFFFFFu) < 0x4F000000u)));
  const u32 beyond = 0u - (u32)(iso_float(a & 0x7FFFFFFFu) >= iso_float(0x4F000000u));
  return whole | (beyond & (0x7FFFFFFFu + (a >> 31)));
}

// helper iso_to_u64
static inline u64 iso_to_u64(u32 a) {
  const u64 whole = (u64)iso_float(a & (0u - (u32)(a < 0x5F800000u)));
  return whole | (0u - (u64)(iso_float(a) >= iso_float(0x5F800000u)));
}
