// What a CPU offers for transfers and small steps (see docs/performance.md): memcpy on one thread,
// and 1,000 parallel loops of OpenMP.
//
//   cc -O3 -march=native -fopenmp transfers.c -o transfer-baselines && ./transfer-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include <string.h>

#include "measure.h"

enum { WORDS = 1 << 24, BYTES = 4 * WORDS, STEPS = 1000, STEP_WORDS = 1024 };

static void steps(u32 *out) {
  memset(out, 0, 4 * STEP_WORDS);
  for (u32 number = 0; number < STEPS; number++) {
#pragma omp parallel for
    for (u32 i = 0; i < STEP_WORDS; i++) out[i] = out[i] * 3 + (number ^ i);
  }
}

int main(void) {
  u32 *a = aligned_alloc(64, BYTES), *out = aligned_alloc(64, BYTES);
  if (!a || !out) return perror("aligned_alloc"), 1;
  for (u32 i = 0; i < WORDS; i++) a[i] = input_word(1, i);
  MEASURE("upload", memcpy(out, a, BYTES), digest(out, WORDS));
  MEASURE("download", memcpy(a, out, BYTES), digest(a, WORDS));
  MEASURE("steps", steps(out), digest(out, STEP_WORDS));
}
