// How the CPU baselines are timed.
#pragma once
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "workloads.h"

enum { RUNS = 11 };

static int by_value(const void *x, const void *y) {
  return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

#define MEASURE(name, call, digest)                                \
  do {                                                             \
    double ms[RUNS];                                               \
    for (int r = 0; r < RUNS; r++) {                               \
      double start = omp_get_wtime();                              \
      call;                                                        \
      ms[r] = (omp_get_wtime() - start) * 1e3;                     \
    }                                                              \
    qsort(ms, RUNS, sizeof *ms, by_value);                         \
    printf("%-10s %9.4f ms  %08x\n", name, ms[RUNS / 2], digest);  \
  } while (0)
