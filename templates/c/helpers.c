// helper iso_div_i32
// C leaves both x / 0 and MIN / -1 undefined.
static inline u32 iso_div_i32(u32 a, u32 b) { return b + 1u <= 1u ? a * b : (u32)((i32)a / (i32)b); }

// helper iso_mod_i32
static inline u32 iso_mod_i32(u32 a, u32 b) { return b + 1u <= 1u ? 0u : (u32)((i32)a % (i32)b); }

// helper iso_quotient
// (a + 1/2) / b lies at least 1 / 2b from any integer, which is over 2^-33 of itself. So its whole part is
// that of a / b however the doubles are rounded, fused or reordered. Vector units convert only signed words.
static inline u32 iso_quotient(u32 a, u32 b) {
  const double dividend = (double)(i32)(a ^ 0x80000000u) + (2147483648.0 + (double)0.5);
  const double divisor = (double)(i32)(b ^ 0x80000000u) + 2147483648.0;
  return (u32)(i32)(dividend * (1.0 / divisor));
}

// helper iso_mul_high64
static inline u64 iso_mul_high64(u64 a, u64 b) { return (u64)(__extension__(unsigned __int128) a * b >> 64); }

// helper iso_popcount32
static inline u32 iso_popcount32(u32 a) { return (u32)__builtin_popcount(a); }

// helper iso_popcount64
static inline u32 iso_popcount64(u64 a) { return (u32)__builtin_popcountll(a); }

// helper iso_clz32
static inline u32 iso_clz32(u32 a) { return a == 0u ? 32u : (u32)__builtin_clz(a); }

// helper iso_clz64
static inline u32 iso_clz64(u64 a) { return a == 0u ? 64u : (u32)__builtin_clzll(a); }

// helper iso_ctz32
static inline u32 iso_ctz32(u32 a) { return a == 0u ? 32u : (u32)__builtin_ctz(a); }

// helper iso_ctz64
static inline u32 iso_ctz64(u64 a) { return a == 0u ? 64u : (u32)__builtin_ctzll(a); }

// helper iso_reverse_bits
static inline u32 iso_reverse_bits(u32 a) {
  a = (a >> 1 & 0x55555555u) | (a & 0x55555555u) << 1;
  a = (a >> 2 & 0x33333333u) | (a & 0x33333333u) << 2;
  a = (a >> 4 & 0x0F0F0F0Fu) | (a & 0x0F0F0F0Fu) << 4;
  return __builtin_bswap32(a);
}

// helper iso_compare_exchange
static inline u32 iso_compare_exchange(u32 *at, u32 expected, u32 value) {
  __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

// helper iso_atomic_min
static inline u32 iso_atomic_min(u32 *at, u32 value) {
  u32 old = __atomic_load_n(at, __ATOMIC_RELAXED);
  while (value < old && !__atomic_compare_exchange_n(at, &old, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  return old;
}

// helper iso_atomic_max
static inline u32 iso_atomic_max(u32 *at, u32 value) {
  u32 old = __atomic_load_n(at, __ATOMIC_RELAXED);
  while (value > old && !__atomic_compare_exchange_n(at, &old, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  return old;
}

// helper iso_apart
// gcc 13 may give an atomic's operand and its result one register, and then loses the operand.
static inline u32 iso_apart(u32 a) { const volatile u32 copy = a; return copy; }
