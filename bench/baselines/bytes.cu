// A device copy and cuBLAS for the two byte workloads (see docs/performance.md).
//
//   nvcc -O3 -arch=native bytes.cu -lcublas -o byte-baselines && ./byte-baselines
//
// Prints one line per workload: name, median milliseconds, the digest of nothing.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include "measure.cuh"

constexpr u32 WORDS = 1u << 28;
constexpr u32 DIM = 4096;  // igemm
// Base64 reads 3 bytes and writes 4, so this copy moves as much.
constexpr size_t COPIED = size_t(WORDS) * 4 * 7 / 6 / 256 * 256;

__global__ void fill(u32 *p, u32 seed) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = input_word(seed, i);
}

int main() {
  u32 *a, *b, *out;
  for (u32 **p : {&a, &b, &out}) CHECK(cudaMalloc(p, COPIED));
  cublasHandle_t blas;
  CHECK(cublasCreate(&blas));
  fill<<<COPIED / 1024, 256>>>(a, 1);
  fill<<<COPIED / 1024, 256>>>(b, 2);

  const int one = 1, zero = 0;
  measure("base64", out, 0, [&] { CHECK(cudaMemcpyAsync(out, a, COPIED, cudaMemcpyDeviceToDevice)); });
  measure("igemm", out, 0, [&] {
    CHECK(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, DIM, DIM, DIM, &one, b, CUDA_R_8I, DIM, a, CUDA_R_8I, DIM, &zero,
                       out, CUDA_R_32I, DIM, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  });
}
