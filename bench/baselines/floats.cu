// CUB, cuBLAS and plain CUDA for the five float workloads (see docs/performance.md). They are built
// as people build them, and are not reproducible across devices, so their digests mean nothing.
//
//   nvcc -O3 -arch=native floats.cu -lcublas -o float-baselines && ./float-baselines [subnormals]
//
// Prints one line per workload: name, median milliseconds, the digest of nothing.
#include <cublas_v2.h>

#include <cub/cub.cuh>

#include "measure.cuh"

constexpr u32 WORDS = 1u << 28;
constexpr u32 DIM = 4096;        // sgemm
constexpr u32 BODIES = 1 << 17;  // nbody
constexpr u32 ROW = 4096;        // softmax
constexpr u32 SIDE = 16384;      // stencil

__global__ void fill(float *p, u32 seed, float unit) {
  u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = input_float(seed, i, unit);
}

// The pull on each body from all bodies, with CUDA's default division and square root.
__global__ void nbody(const float4 *__restrict__ bodies, float4 *__restrict__ pull) {
  __shared__ float4 tile[256];
  u32 i = blockIdx.x * 256 + threadIdx.x;
  float4 me = bodies[i], sum = {};
  for (u32 base = 0; base < BODIES; base += 256) {
    tile[threadIdx.x] = bodies[base + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (u32 k = 0; k < 256; k++) {
      float x = tile[k].x - me.x, y = tile[k].y - me.y, z = tile[k].z - me.z;
      float square = fmaf(x, x, fmaf(y, y, fmaf(z, z, 0x1p-10f)));
      float scale = tile[k].w / (square * sqrtf(square));
      sum.x = fmaf(x, scale, sum.x), sum.y = fmaf(y, scale, sum.y), sum.z = fmaf(z, scale, sum.z);
    }
    __syncthreads();
  }
  pull[i] = sum;
}

// One row for each block of 256 threads, held in registers.
__global__ void softmax(const float4 *__restrict__ in, float4 *__restrict__ out) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ typename Reduce::TempStorage temp;
  __shared__ float top, total;
  u32 base = blockIdx.x * (ROW / 4) + threadIdx.x;
  float4 v[4];
  float most = -INFINITY, sum = 0;
  for (int k = 0; k < 4; k++) {
    v[k] = in[base + 256 * k];
    most = fmaxf(fmaxf(most, fmaxf(v[k].x, v[k].y)), fmaxf(v[k].z, v[k].w));
  }
  most = Reduce(temp).Reduce(most, [](float a, float b) { return fmaxf(a, b); });
  if (threadIdx.x == 0) top = most;
  __syncthreads();
  for (float4 &w : v) {
    w = {expf(w.x - top), expf(w.y - top), expf(w.z - top), expf(w.w - top)};
    sum += w.x + w.y + w.z + w.w;
  }
  sum = Reduce(temp).Sum(sum);
  if (threadIdx.x == 0) total = 1 / sum;
  __syncthreads();
  for (int k = 0; k < 4; k++) out[base + 256 * k] = {v[k].x * total, v[k].y * total, v[k].z * total, v[k].w * total};
}

// One step of heat flow on a square that wraps round, four cells for each thread.
__global__ void stencil(const float *__restrict__ in, float *__restrict__ out) {
  u32 x = 4 * (blockIdx.x * blockDim.x + threadIdx.x), y = blockIdx.y * blockDim.y + threadIdx.y;
  auto row = [&](u32 at) { return *(const float4 *)(in + at % SIDE * SIDE + x); };
  float4 up = row(y - 1), c = row(y), down = row(y + 1);
  float left = in[y * SIDE + (x - 1) % SIDE], right = in[y * SIDE + (x + 4) % SIDE];
  auto flow = [](float mid, float a, float b, float c, float d) { return fmaf(0.125f, (a + b) + (c + d), 0.5f * mid); };
  *(float4 *)(out + y * SIDE + x) = {flow(c.x, left, c.y, up.x, down.x), flow(c.y, c.x, c.z, up.y, down.y),
                                     flow(c.z, c.y, c.w, up.z, down.z), flow(c.w, c.z, right, up.w, down.w)};
}

int main(int argc, char **) {
  float *x, *y, *z;
  void *scratch;
  size_t scratch_bytes = 256 << 20;
  for (float **p : {&x, &y, &z}) CHECK(cudaMalloc(p, size_t(WORDS) * 4));
  CHECK(cudaMalloc(&scratch, scratch_bytes));
  cublasHandle_t blas;
  CHECK(cublasCreate(&blas));
  fill<<<WORDS / 256, 256>>>(x, 1, argc > 1 ? SUBNORMAL_UNIT : ORDINARY_UNIT);
  fill<<<WORDS / 256, 256>>>(y, 2, ORDINARY_UNIT);

  u32 *out = (u32 *)z;
  const float unit = 1, none = 0;
  measure("fsum", out, 0, [&] { CHECK(cub::DeviceReduce::Sum(scratch, scratch_bytes, x, z, int(WORDS))); });
  measure("sgemm", out, 0, [&] {
    CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, DIM, DIM, DIM, &unit, y, DIM, x, DIM, &none, z, DIM));
  });
  measure("nbody", out, 0, [&] { nbody<<<BODIES / 256, 256>>>((float4 *)x, (float4 *)z); });
  measure("softmax", out, 0, [&] { softmax<<<WORDS / ROW, 256>>>((float4 *)x, (float4 *)z); });
  measure("stencil", out, 0, [&] { stencil<<<dim3(SIDE / 4 / 64, SIDE / 4), dim3(64, 4)>>>(x, z); });
}
