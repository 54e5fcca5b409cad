// Plain C for the two byte workloads (see docs/performance.md): no bounds checks, every core, and
// whatever the compiler vectorizes.
//
//   cc -O3 -march=native -fopenmp bytes.c -o byte-baselines && ./byte-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include "measure.h"

enum { WORDS = 1 << 24, BYTES = 4 * WORDS, DIM = 1024, LETTER_WORDS = (WORDS + 2) / 3 * 4 };

static void base64(const uint8_t *restrict a, u32 *restrict out) {
  static const uint8_t letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
#pragma omp parallel for
  for (size_t i = 0; i < BYTES / 3; i++) {
    u32 bits = a[3 * i] << 16 | a[3 * i + 1] << 8 | a[3 * i + 2];
    out[i] = letters[bits >> 18] | letters[bits >> 12 & 63] << 8 | letters[bits >> 6 & 63] << 16 | letters[bits & 63] << 24;
  }
  _Static_assert(BYTES % 3 == 1, "one byte is left");
  out[BYTES / 3] = letters[a[BYTES - 1] >> 2] | letters[a[BYTES - 1] << 4 & 63] << 8 | '=' << 16 | '=' << 24;
}

static void igemm(const int8_t *restrict a, const int8_t *restrict b, int32_t *restrict out) {
#pragma omp parallel for
  for (size_t row = 0; row < DIM; row++)
    for (size_t column = 0; column < DIM; column++) {
      int32_t sum = 0;
      for (size_t k = 0; k < DIM; k++) sum += a[row * DIM + k] * b[column * DIM + k];
      out[row * DIM + column] = sum;
    }
}

int main(void) {
  u32 *a = aligned_alloc(64, BYTES), *b = aligned_alloc(64, BYTES), *out = calloc(LETTER_WORDS, 4);
  if (!a || !b || !out) return perror("aligned_alloc"), 1;
  for (u32 i = 0; i < WORDS; i++) a[i] = input_word(1, i), b[i] = input_word(2, i);
  MEASURE("base64", base64((uint8_t *)a, out), digest(out, LETTER_WORDS));
  MEASURE("igemm", igemm((int8_t *)a, (int8_t *)b, (int32_t *)out), digest(out, DIM * DIM));
}
