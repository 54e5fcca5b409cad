// Hand-tuned CUDA baselines for the seven benchmark workloads (see docs/performance.md).
// No bounds checks, 16-byte accesses, CUB where CUB has the algorithm.
//
//   nvcc -O3 -arch=native gpu.cu -o gpu-baselines && ./gpu-baselines
//
// Prints one line per workload: name, median milliseconds, digest of the output.
#include <cub/cub.cuh>

#include "measure.cuh"

constexpr u32 WORDS = 1u << 28;  // 1 GiB per buffer
constexpr u32 SIDE = 16384;      // transpose
constexpr u32 DIM = 4096;        // matmul

__global__ void fill(u32 *p, u32 seed) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = input_word(seed, i);
}

__global__ void xor4(const uint4 *__restrict__ a, const uint4 *__restrict__ b, uint4 *__restrict__ out) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  uint4 x = a[i], y = b[i];
  out[i] = make_uint4(x.x ^ y.x, x.y ^ y.y, x.z ^ y.z, x.w ^ y.w);
}

__global__ void sha256(const uint4 *__restrict__ in, uint4 *__restrict__ out) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x, w[16], h[8];
#pragma unroll
  for (int k = 0; k < 4; k++) {
    uint4 v = in[4 * i + k];
    w[4 * k] = v.x, w[4 * k + 1] = v.y, w[4 * k + 2] = v.z, w[4 * k + 3] = v.w;
  }
  sha256_block(w, h);
  out[2 * i] = make_uint4(h[0], h[1], h[2], h[3]);
  out[2 * i + 1] = make_uint4(h[4], h[5], h[6], h[7]);
}

__global__ void philox(uint4 *out) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x, c[4];
  philox_block(i, c);
  out[i] = make_uint4(c[0], c[1], c[2], c[3]);
}

// 64x64 tile per block of 64x8 threads.
__global__ void transpose(const u32 *__restrict__ in, u32 *__restrict__ out) {
  __shared__ u32 tile[64][65];
  u32 x = threadIdx.x, bx = blockIdx.x * 64, by = blockIdx.y * 64;
#pragma unroll
  for (u32 k = 0; k < 64; k += 8) tile[threadIdx.y + k][x] = in[(by + threadIdx.y + k) * SIDE + bx + x];
  __syncthreads();
#pragma unroll
  for (u32 k = 0; k < 64; k += 8) out[(bx + threadIdx.y + k) * SIDE + by + x] = tile[x][threadIdx.y + k];
}

// 64x64 tile per block of 16x16 threads, 4x4 results per thread.
__global__ void matmul(const u32 *__restrict__ a, const u32 *__restrict__ b, u32 *__restrict__ c) {
  __shared__ u32 as[64][16], bs[16][64];
  u32 tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 64, col = blockIdx.x * 64, acc[4][4] = {};
  for (u32 k0 = 0; k0 < DIM; k0 += 16) {
#pragma unroll
    for (u32 i = 0; i < 4; i++) {
      as[ty + 16 * i][tx] = a[(row + ty + 16 * i) * DIM + k0 + tx];
      bs[ty][tx + 16 * i] = b[(k0 + ty) * DIM + col + tx + 16 * i];
    }
    __syncthreads();
#pragma unroll
    for (u32 k = 0; k < 16; k++)
#pragma unroll
      for (u32 i = 0; i < 4; i++)
#pragma unroll
        for (u32 j = 0; j < 4; j++) acc[i][j] += as[4 * ty + i][k] * bs[k][4 * tx + j];
    __syncthreads();
  }
  for (u32 i = 0; i < 4; i++)
    for (u32 j = 0; j < 4; j++) c[(row + 4 * ty + i) * DIM + col + 4 * tx + j] = acc[i][j];
}

int main() {
  u32 *a, *b, *out;
  void *scratch;
  size_t scratch_bytes = 256 << 20;
  for (u32 **p : {&a, &b, &out}) CHECK(cudaMalloc(p, size_t(WORDS) * 4));
  CHECK(cudaMalloc(&scratch, scratch_bytes));
  fill<<<WORDS / 256, 256>>>(a, 1);
  fill<<<WORDS / 256, 256>>>(b, 2);

  measure("copy", out, WORDS, [&] { CHECK(cudaMemcpyAsync(out, a, size_t(WORDS) * 4, cudaMemcpyDeviceToDevice)); });
  measure("xor", out, WORDS, [&] { xor4<<<WORDS / 1024, 256>>>((uint4 *)a, (uint4 *)b, (uint4 *)out); });
  measure("sum", out, 1, [&] { CHECK(cub::DeviceReduce::Sum(scratch, scratch_bytes, a, out, int(WORDS))); });
  measure("histogram", out, 256, [&] {
    CHECK(cub::DeviceHistogram::HistogramEven(scratch, scratch_bytes, (unsigned char *)a, out, 257, 0, 256, int(WORDS * 4)));
  });
  measure("sha256", out, WORDS / 2, [&] { sha256<<<WORDS / 16 / 256, 256>>>((uint4 *)a, (uint4 *)out); });
  measure("philox", out, WORDS, [&] { philox<<<WORDS / 4 / 256, 256>>>((uint4 *)out); });
  measure("transpose", out, SIDE * SIDE, [&] { transpose<<<dim3(SIDE / 64, SIDE / 64), dim3(64, 8)>>>(a, out); });
  measure("matmul", out, DIM * DIM, [&] { matmul<<<dim3(DIM / 64, DIM / 64), dim3(16, 16)>>>(a, b, out); });
}
