// Hand-written C for the five float workloads (see docs/performance.md). No bounds checks, every
// core, vectorized by the compiler, which also picks the order of each sum and what to fuse. So the
// digests change with the machine.
//
//   cc -O3 -march=native -fno-math-errno -fopenmp floats.c -lm -o float-baselines && ./float-baselines [subnormals]
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include <math.h>
#include <string.h>

#include "measure.h"

// glibc has a vector expf, which its header shows only to -ffast-math.
#if defined(__GLIBC__) && defined(__x86_64__)
#pragma omp declare simd notinbranch
float expf(float);
#endif

enum { WORDS = 1 << 24, DIM = 1024, BODIES = 1 << 13, ROW = 4096, SIDE = 4096 };

typedef void workload(const float *restrict a, const float *restrict b, float *restrict out);
#define WORKLOAD(name) static void name(const float *restrict a, const float *restrict b, float *restrict out)

WORKLOAD(fsum) {
  float total = 0;
#pragma omp parallel for reduction(+ : total)
  for (long i = 0; i < WORDS; i += 4096) {
    float sums[64] = {0};  // several vectors, so that no addition waits for the one before
    for (long j = i; j < i + 4096; j += 64)
      for (long k = 0; k < 64; k++) sums[k] += a[j + k];
#pragma omp simd reduction(+ : total)
    for (long k = 0; k < 64; k++) total += sums[k];
  }
  out[0] = total;
}

// A block of results stays in registers, while a strip of b, copied together, comes from the cache.
// The compiler leaves the block in memory unless it is written as vectors.
WORKLOAD(sgemm) {
#ifdef __AVX512F__
  enum { HIGH = 8, LANES = 16 };
#elif defined(__AVX__)
  enum { HIGH = 4, LANES = 8 };
#else
  enum { HIGH = 4, LANES = 4 };
#endif
  typedef float vector __attribute__((vector_size(4 * LANES), may_alias));
#pragma omp parallel for
  for (long left = 0; left < DIM; left += 2 * LANES) {
    vector strip[DIM][2];
    for (long k = 0; k < DIM; k++) memcpy(strip[k], b + k * DIM + left, sizeof strip[k]);
    for (long top = 0; top < DIM; top += HIGH) {
      vector sums[HIGH][2] = {0};
      for (long k = 0; k < DIM; k++) {
        UNROLL
        for (long i = 0; i < HIGH; i++) {
          sums[i][0] += a[(top + i) * DIM + k] * strip[k][0];
          sums[i][1] += a[(top + i) * DIM + k] * strip[k][1];
        }
      }
      UNROLL
      for (long i = 0; i < 2 * HIGH; i++) ((vector *)(out + (top + i / 2) * DIM + left))[i % 2] = sums[i / 2][i % 2];
    }
  }
}

WORKLOAD(nbody) {
  enum { LANES = 64 };
#pragma omp parallel for
  for (long first = 0; first < BODIES; first += LANES) {
    float me[3][LANES], pull[4][LANES] = {0};
    for (long i = 0; i < LANES; i++)
      for (long axis = 0; axis < 3; axis++) me[axis][i] = a[4 * (first + i) + axis];
    for (const float *other = a; other < a + 4 * BODIES; other += 4)
#pragma omp simd
      for (long i = 0; i < LANES; i++) {
        float x = other[0] - me[0][i], y = other[1] - me[1][i], z = other[2] - me[2][i];
        float square = x * x + (y * y + (z * z + 0x1p-10f));
        float scale = other[3] / (square * sqrtf(square));
        pull[0][i] += x * scale, pull[1][i] += y * scale, pull[2][i] += z * scale;
      }
    for (long i = 0; i < LANES; i++)
      for (long axis = 0; axis < 4; axis++) out[4 * (first + i) + axis] = pull[axis][i];
  }
}

WORKLOAD(softmax) {
#pragma omp parallel for
  for (long first = 0; first < WORDS; first += ROW) {
    float top = -INFINITY, sum = 0;
#pragma omp simd reduction(max : top)
    for (long i = first; i < first + ROW; i++) top = a[i] > top ? a[i] : top;
#pragma omp simd reduction(+ : sum)
    for (long i = first; i < first + ROW; i++) sum += out[i] = expf(a[i] - top);
    const float scale = 1 / sum;
    for (long i = first; i < first + ROW; i++) out[i] *= scale;
  }
}

INLINE float flow(const float *up, const float *row, const float *down, long left, long x, long right) {
  return 0.125f * ((row[left] + row[right]) + (up[x] + down[x])) + 0.5f * row[x];
}

WORKLOAD(stencil) {
#pragma omp parallel for
  for (long y = 0; y < SIDE; y++) {
    const float *up = a + (y + SIDE - 1) % SIDE * SIDE, *row = a + y * SIDE, *down = a + (y + 1) % SIDE * SIDE;
    out[y * SIDE] = flow(up, row, down, SIDE - 1, 0, 1);
#pragma omp simd
    for (long x = 1; x < SIDE - 1; x++) out[y * SIDE + x] = flow(up, row, down, x - 1, x, x + 1);
    out[y * SIDE + SIDE - 1] = flow(up, row, down, SIDE - 2, SIDE - 1, 0);
  }
}

int main(int argc, char **argv) {
  float *a = aligned_alloc(64, WORDS * 4), *b = aligned_alloc(64, WORDS * 4), *out = aligned_alloc(64, WORDS * 4);
  u32 *words = malloc(WORDS * 4);
  if (!a || !b || !out || !words) return perror("aligned_alloc"), 1;
  for (u32 i = 0; i < WORDS; i++) {
    a[i] = input_float(1, i, argc > 1 ? SUBNORMAL_UNIT : ORDINARY_UNIT);
    b[i] = input_float(2, i, ORDINARY_UNIT);
  }
  const struct {
    const char *name;
    workload *run;
    size_t words;
  } all[] = {{"fsum", fsum, 1},
             {"sgemm", sgemm, DIM * DIM},
             {"nbody", nbody, 4 * BODIES},
             {"softmax", softmax, WORDS},
             {"stencil", stencil, SIDE * SIDE}};
  for (size_t w = 0; w < sizeof all / sizeof *all; w++) {
    memset(out, 0xA5, WORDS * 4);
    MEASURE(all[w].name, all[w].run(a, b, out), digest(memcpy(words, out, all[w].words * 4), all[w].words));
  }
}
