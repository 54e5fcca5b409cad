// How the GPU baselines are timed.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "workloads.h"

// Both CUDA and cuBLAS give 0 for success.
#define CHECK(call)                                                  \
  do {                                                               \
    if (int e = (call)) {                                            \
      fprintf(stderr, "%s:%d: error %d\n", __FILE__, __LINE__, e);   \
      exit(1);                                                       \
    }                                                                \
  } while (0)

template <class Launch>
void measure(const char *name, u32 *out, size_t words, Launch launch) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaMemset(out, 0xA5, words * 4));
  std::vector<float> ms(23);
  for (float &t : ms) {
    CHECK(cudaEventRecord(start));
    launch();
    CHECK(cudaGetLastError());
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaEventElapsedTime(&t, start, stop));
  }
  std::sort(ms.begin() + 2, ms.end());  // the first two are warm-up
  std::vector<u32> host(words);
  CHECK(cudaMemcpy(host.data(), out, words * 4, cudaMemcpyDeviceToHost));
  printf("%-10s %9.4f ms  %08x\n", name, ms[12], digest(host.data(), words));
}
