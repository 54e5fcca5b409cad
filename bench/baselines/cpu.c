// Hand-written C baselines for the seven benchmark workloads (see docs/performance.md).
// No bounds checks, every core, vectorized by the compiler.
//
//   cc -O3 -march=native -fopenmp cpu.c -o cpu-baselines && ./cpu-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include <string.h>

#include "measure.h"

enum { WORDS = 1 << 24, SIDE = 4096, DIM = 1024 };

typedef void workload(const u32 *restrict a, const u32 *restrict b, u32 *restrict out);
#define WORKLOAD(name) static void name(const u32 *restrict a, const u32 *restrict b, u32 *restrict out)

WORKLOAD(xor) {
#pragma omp parallel for simd
  for (long i = 0; i < WORDS; i++) out[i] = a[i] ^ b[i];
}

WORKLOAD(sum) {
  u32 total = 0;
#pragma omp parallel for simd reduction(+ : total)
  for (long i = 0; i < WORDS; i++) total += a[i];
  out[0] = total;
}

WORKLOAD(histogram) {
  u32 bins[4][256] = {0};  // one table per byte lane, so neighbouring updates do not wait on each other
#pragma omp parallel for reduction(+ : bins)
  for (long i = 0; i < WORDS; i++)
    for (int k = 0; k < 4; k++) bins[k][(a[i] >> 8 * k) & 255]++;
  for (int i = 0; i < 256; i++) out[i] = bins[0][i] + bins[1][i] + bins[2][i] + bins[3][i];
}

WORKLOAD(sha256) {
#pragma omp parallel for
  for (long base = 0; base < WORDS / 16; base += 16) {
    u32 in[16][16], state[8][16];  // word-major, so the lane loop vectorizes
    for (int lane = 0; lane < 16; lane++)
      for (int k = 0; k < 16; k++) in[k][lane] = a[16 * (base + lane) + k];
    for (int lane = 0; lane < 16; lane++) {
      u32 w[16], h[8];
      UNROLL
      for (int k = 0; k < 16; k++) w[k] = in[k][lane];
      sha256_block(w, h);
      UNROLL
      for (int k = 0; k < 8; k++) state[k][lane] = h[k];
    }
    for (int lane = 0; lane < 16; lane++)
      for (int k = 0; k < 8; k++) out[8 * (base + lane) + k] = state[k][lane];
  }
}

WORKLOAD(philox) {
#pragma omp parallel for simd
  for (long i = 0; i < WORDS / 4; i++) philox_block(i, out + 4 * i);
}

WORKLOAD(transpose) {
#pragma omp parallel for
  for (long y0 = 0; y0 < SIDE; y0 += 64)
    for (long x0 = 0; x0 < SIDE; x0 += 64) {
      u32 tile[64][64];
      for (long y = 0; y < 64; y++) memcpy(tile[y], a + (y0 + y) * SIDE + x0, sizeof tile[y]);
      for (long x = 0; x < 64; x++)
        for (long y = 0; y < 64; y++) out[(x0 + x) * SIDE + y0 + y] = tile[y][x];
    }
}

WORKLOAD(matmul) {
#pragma omp parallel for
  for (long i = 0; i < DIM; i += 4) {
    memset(out + i * DIM, 0, 4 * DIM * sizeof(u32));
    for (long k = 0; k < DIM; k++)
      for (long r = i; r < i + 4; r++)
#pragma omp simd
        for (long j = 0; j < DIM; j++) out[r * DIM + j] += a[r * DIM + k] * b[k * DIM + j];
  }
}

int main(void) {
  u32 *a = aligned_alloc(64, WORDS * 4), *b = aligned_alloc(64, WORDS * 4), *out = aligned_alloc(64, WORDS * 4);
  if (!a || !b || !out) return perror("aligned_alloc"), 1;
  for (u32 i = 0; i < WORDS; i++) a[i] = input_word(1, i), b[i] = input_word(2, i);
  const struct {
    const char *name;
    workload *run;
    size_t words;
  } all[] = {{"xor", xor, WORDS},           {"sum", sum, 1},           {"histogram", histogram, 256},
             {"sha256", sha256, WORDS / 2}, {"philox", philox, WORDS}, {"transpose", transpose, SIDE * SIDE},
             {"matmul", matmul, DIM * DIM}};
  for (size_t w = 0; w < sizeof all / sizeof *all; w++) {
    memset(out, 0xA5, WORDS * 4);
    MEASURE(all[w].name, all[w].run(a, b, out), digest(out, all[w].words));
  }
}
