// What CUDA offers for transfers and small steps (see docs/performance.md): copies of 1 GiB between
// pinned memory and the GPU, and 1,000 launches with one wait.
//
//   nvcc -O3 -arch=native transfers.cu -o transfer-baselines && ./transfer-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include "measure.cuh"

constexpr u32 WORDS = 1u << 28;
constexpr u32 STEPS = 1000, STEP_WORDS = 1024;

__global__ void step(u32 number, u32 *out) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = out[i] * 3 + (number ^ i);
}

int main() {
  u32 *out, *pinned;
  size_t bytes = size_t(WORDS) * 4;
  CHECK(cudaMalloc(&out, bytes));
  CHECK(cudaMallocHost(&pinned, bytes));
  for (u32 i = 0; i < WORDS; i++) pinned[i] = input_word(1, i);
  measure("upload", out, WORDS, [&] { CHECK(cudaMemcpyAsync(out, pinned, bytes, cudaMemcpyHostToDevice)); });
  measure("download", out, 0, [&] { CHECK(cudaMemcpyAsync(pinned, out, bytes, cudaMemcpyDeviceToHost)); });
  measure("steps", out, STEP_WORDS, [&] {
    CHECK(cudaMemsetAsync(out, 0, STEP_WORDS * 4));
    for (u32 number = 0; number < STEPS; number++) step<<<STEP_WORDS / 64, 64>>>(number, out);
  });
}
