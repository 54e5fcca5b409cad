// The untuned kernels as a C programmer would first write them. Each computes the rows, or in one
// dimension the elements, from `from` up to `to`, and the benchmark spreads those over the cores.
#include <math.h>
#include <stdint.h>

typedef uint32_t u32;
typedef uint8_t u8;
#define KERNEL(name, A, B, C, Out) \
  void twin_##name(const A *restrict a, const B *restrict b, const C *restrict c, Out *restrict out, int from, int to)

KERNEL(blur, u32, void, void, u32) {
  enum { N = 4096 };
  for (long y = from < 2 ? 2 : from; y < to && y < N - 2; y++)
    for (long x = 2; x < N - 2; x++) {
      u32 sum = 0;
      for (long dy = -2; dy < 3; dy++)
        for (long dx = -2; dx < 3; dx++) sum += a[(y + dy) * N + x + dx] & 255;
      out[y * N + x] = sum / 25;
    }
}

KERNEL(mandel, void, void, void, u32) {
  for (long row = from; row < to; row++)
    for (int column = 0; column < 1024; column++) {
      int cx = column * 8 - 8192, cy = row * 8 - 4096, x = 0, y = 0, n = 0;
      for (; n < 256; n++) {
        int xx = x * x >> 12, yy = y * y >> 12;
        if (xx + yy > 16384) break;
        y = (x * y >> 11) + cy, x = xx - yy + cx;
      }
      out[row * 1024 + column] = n;
    }
}

KERNEL(rows, u32, void, void, u32) {
  enum { N = 4096 };
  for (long i = from; i < to; i++) {
    u32 sum = 0;
    for (long k = 0; k < N; k++) sum += a[i * N + k] * a[k];
    out[i] = sum;
  }
}

KERNEL(life, u32, void, void, u32) {
  enum { N = 2000 };
  for (int y = from; y < to; y++)
    for (int x = 0; x < N; x++) {
      u32 neighbours = 0;
      for (int dy = -1; dy < 2; dy++)
        for (int dx = -1; dx < 2; dx++)
          if (dx || dy) neighbours += a[(y + N + dy) % N * N + (x + N + dx) % N] & 1;
      out[y * N + x] = neighbours == 3 || (neighbours == 2 && a[y * N + x] & 1);
    }
}

enum { W = 1920, H = 1080 };
static int clamp(int x, int most) { return x < 0 ? 0 : x > most ? most : x; }
#define PIXEL(dx, dy) a[clamp(y + dy, H - 1) * W + clamp(x + dx, W - 1)]

KERNEL(sobel, float, void, void, float) {
  for (int y = from; y < to; y++)
    for (int x = 0; x < W; x++) {
      float gx = PIXEL(1, -1) + 2 * PIXEL(1, 0) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(-1, 0) - PIXEL(-1, 1);
      float gy = PIXEL(-1, 1) + 2 * PIXEL(0, 1) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(0, -1) - PIXEL(1, -1);
      out[y * W + x] = sqrtf(gx * gx + gy * gy);
    }
}

KERNEL(gcd, u32, u32, void, u32) {
  for (int i = from; i < to; i++) {
    u32 x = a[i], y = b[i];
    while (y) {
      u32 rest = x % y;
      x = y, y = rest;
    }
    out[i] = x;
  }
}

static u32 least_factor(u32 n) {
  for (u32 d = 3; d * d <= n; d += 2)
    if (n % d == 0) return d;
  return n;
}

KERNEL(primes, void, void, void, u32) {
  for (int i = from; i < to; i++) out[i] = least_factor(2 * i + 3);
}

KERNEL(search, u32, u32, void, u32) {
  enum { N = 100000 };
  for (int i = from; i < to; i++) {
    u32 key = b[i] % (8 * N), low = 0, high = N;
    while (low < high) {
      u32 middle = (low + high) / 2;
      if (a[middle] < key) low = middle + 1;
      else high = middle;
    }
    out[i] = low;
  }
}

KERNEL(sparse, u32, u32, float, float) {
  for (int row = from; row < to; row++) {
    float sum = 0;
    for (u32 k = a[row]; k < a[row + 1]; k++) sum += (float)(b[k] >> 16) * c[b[k] & 0xFFFF];
    out[row] = sum;
  }
}

KERNEL(spheres, float, void, void, float) {
  enum { N = 512 };
  for (int y = from; y < to; y++)
    for (int x = 0; x < N; x++) {
      float u = (float)x / N - 0.5f, v = (float)y / N - 0.5f, length = sqrtf(u * u + v * v + 1);
      float dx = u / length, dy = v / length, dz = 1 / length, nearest = 100;
      for (int s = 0; s < 64; s++) {
        float cx = a[4 * s], cy = a[4 * s + 1], cz = a[4 * s + 2] + 3, radius = a[4 * s + 3] * 0.25f;
        float along = cx * dx + cy * dy + cz * dz;
        float gap = along * along - (cx * cx + cy * cy + cz * cz) + radius * radius;
        if (gap > 0) {
          float t = along - sqrtf(gap);
          if (t > 0 && t < nearest) nearest = t;
        }
      }
      out[y * N + x] = nearest;
    }
}

static float payoff(u32 state) {
  float price = 100;
  for (int day = 0; day < 250; day++) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    price *= 1 + ((float)(state >> 8) * 0x1p-24f - 0.5f) * 0.04f;
    if (price < 80) return 0;
  }
  return price > 100 ? price - 100 : 0;
}

KERNEL(option, u32, void, void, float) {
  for (int i = from; i < to; i++) out[i] = payoff(a[i]);
}

KERNEL(forest, float, u32, float, float) {
  for (int i = from; i < to; i++) {
    float votes = 0;
    for (int tree = 0; tree < 16; tree++) {
      int node = 0;
      while (node < 255) {
        if (a[i * 8 + b[tree * 511 + node] % 8] < c[tree * 511 + node]) node = 2 * node + 1;
        else node = 2 * node + 2;
      }
      votes += c[tree * 511 + node];
    }
    out[i] = votes;
  }
}

KERNEL(product, float, float, void, float) {
  enum { N = 300 };
  for (int row = from; row < to; row++)
    for (int column = 0; column < N; column++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += a[row * N + k] * b[k * N + column];
      out[row * N + column] = sum;
    }
}

KERNEL(drift, float, void, void, float) {
  for (int i = from; i < to; i++) {
    out[i] += a[i] * 1.5f;
    if (out[i] > 1) out[i] -= 2;
    else if (out[i] < -1) out[i] += 2;
  }
}

KERNEL(motif, u8, u8, void, u32) {
  for (int i = from; i < to; i++) {
    int n = 0;
    while (n < 32 && (a[i + n] & 3) == (b[n] & 3)) n++;
    out[i] = n;
  }
}
