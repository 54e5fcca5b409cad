// What a user would call in place of the device-wide library: CUB (see docs/performance.md).
//
//   nvcc -O3 -arch=native library.cu -o library-baselines && ./library-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include <cub/cub.cuh>

#include "measure.cuh"

constexpr u32 WORDS = 1u << 28;

__global__ void fill(u32 *p, u32 seed) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = input_word(seed, i);
}

struct Odd {
  __device__ bool operator()(u32 word) const { return word & 1; }
};

int main() {
  u32 *a, *out, *kept;
  void *scratch;
  size_t bytes = size_t(WORDS) * 4, scratch_bytes = 2 * bytes;
  for (u32 **p : {&a, &out, &kept}) CHECK(cudaMalloc(p, bytes));
  CHECK(cudaMalloc(&scratch, scratch_bytes));
  fill<<<WORDS / 256, 256>>>(a, 1);
  measure("scan", out, WORDS, [&] { CHECK(cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, a, out, int(WORDS))); });
  measure("select", out, WORDS, [&] { CHECK(cub::DeviceSelect::If(scratch, scratch_bytes, a, out, kept, int(WORDS), Odd())); });
  measure("sort", out, WORDS, [&] { CHECK(cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, a, out, int(WORDS))); });
}
