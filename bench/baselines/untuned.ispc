// The untuned kernels in ISPC, with a program instance where the kernel has an invocation. They are
// called as those of untuned.c are.
typedef unsigned int32 u32;
typedef unsigned int8 u8;
#define KERNEL(name, A, B, C, Out)                                                                             \
  export void twin_##name(uniform const A a[], uniform const B b[], uniform const C c[], uniform Out out[], \
                          uniform int from, uniform int to)

KERNEL(blur, u32, u32, u32, u32) {
  const uniform int N = 4096;
  for (uniform int y = max(from, 2); y < min(to, N - 2); y++)
    foreach (x = 2 ... N - 2) {
      u32 sum = 0;
      for (uniform int dy = -2; dy < 3; dy++)
        for (uniform int dx = -2; dx < 3; dx++) sum += a[(y + dy) * N + x + dx] & 255;
      out[y * N + x] = sum / 25;
    }
}

KERNEL(mandel, u32, u32, u32, u32) {
  foreach (row = from ... to, column = 0 ... 1024) {
    int cx = column * 8 - 8192, cy = row * 8 - 4096, x = 0, y = 0, n = 0;
    for (; n < 256; n++) {
      int xx = x * x >> 12, yy = y * y >> 12;
      if (xx + yy > 16384) break;
      y = (x * y >> 11) + cy;
      x = xx - yy + cx;
    }
    out[row * 1024 + column] = n;
  }
}

// One instance for each row would gather, which ISPC warns of. So this walks along the row.
KERNEL(rows, u32, u32, u32, u32) {
  const uniform int N = 4096;
  for (uniform int i = from; i < to; i++) {
    u32 sum = 0;
    foreach (k = 0 ... N) sum += a[i * N + k] * a[k];
    out[i] = (uniform u32)reduce_add(sum);
  }
}

KERNEL(life, u32, u32, u32, u32) {
  const uniform int N = 2000;
  for (uniform int y = from; y < to; y++)
    foreach (x = 0 ... N) {
      u32 neighbours = 0;
      for (uniform int dy = -1; dy < 2; dy++)
        for (uniform int dx = -1; dx < 2; dx++)
          if (dx != 0 || dy != 0) neighbours += a[(y + N + dy) % N * N + (x + N + dx) % N] & 1;
      out[y * N + x] = neighbours == 3 || (neighbours == 2 && (a[y * N + x] & 1) == 1) ? 1 : 0;
    }
}

#define W 1920
#define H 1080
#define PIXEL(dx, dy) a[clamp(y + dy, 0, H - 1) * W + clamp(x + dx, 0, W - 1)]

KERNEL(sobel, float, u32, u32, float) {
  for (uniform int y = from; y < to; y++)
    foreach (x = 0 ... W) {
      float gx = PIXEL(1, -1) + 2 * PIXEL(1, 0) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(-1, 0) - PIXEL(-1, 1);
      float gy = PIXEL(-1, 1) + 2 * PIXEL(0, 1) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(0, -1) - PIXEL(1, -1);
      out[y * W + x] = sqrt(gx * gx + gy * gy);
    }
}

KERNEL(gcd, u32, u32, u32, u32) {
  foreach (i = from ... to) {
    u32 x = a[i], y = b[i];
    while (y != 0) {
      u32 rest = x % max(y, 1u);  // Instances that have left the loop divide too.
      x = y;
      y = rest;
    }
    out[i] = x;
  }
}

static inline u32 least_factor(u32 n) {
  for (uniform u32 d = 3; d * d <= n; d += 2)
    if (n % d == 0) return d;
  return n;
}

KERNEL(primes, u32, u32, u32, u32) {
  foreach (i = from ... to) out[i] = least_factor(2 * i + 3);
}

KERNEL(search, u32, u32, u32, u32) {
  const uniform int N = 100000;
  foreach (i = from ... to) {
    u32 key = b[i] % (8 * N);
    int low = 0, high = N;
    while (low < high) {
      int middle = (low + high) / 2;
      if (a[middle] < key) low = middle + 1;
      else high = middle;
    }
    out[i] = low;
  }
}

KERNEL(sparse, u32, u32, float, float) {
  foreach (row = from ... to) {
    float sum = 0;
    for (int k = a[row]; k < (int)a[row + 1]; k++) sum += (float)(int)(b[k] >> 16) * c[(int)(b[k] & 0xFFFF)];
    out[row] = sum;
  }
}

KERNEL(spheres, float, u32, u32, float) {
  const uniform int N = 512;
  foreach (y = from ... to, x = 0 ... N) {
    float u = (float)x / N - 0.5f, v = (float)y / N - 0.5f;
    float length = sqrt(u * u + v * v + 1);
    float dx = u / length, dy = v / length, dz = 1 / length, nearest = 100;
    for (uniform int s = 0; s < 64; s++) {
      uniform float cx = a[4 * s], cy = a[4 * s + 1], cz = a[4 * s + 2] + 3, radius = a[4 * s + 3] * 0.25f;
      float along = cx * dx + cy * dy + cz * dz;
      float gap = along * along - (cx * cx + cy * cy + cz * cz) + radius * radius;
      if (gap > 0) {
        float t = along - sqrt(gap);
        if (t > 0 && t < nearest) nearest = t;
      }
    }
    out[y * N + x] = nearest;
  }
}

static inline float payoff(u32 state) {
  float price = 100;
  for (uniform int day = 0; day < 250; day++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    price *= 1 + ((float)(int)(state >> 8) * 0x1p-24 - 0.5f) * 0.04f;
    if (price < 80) return 0;
  }
  return max(price - 100, 0.0f);
}

KERNEL(option, u32, u32, u32, float) {
  foreach (i = from ... to) out[i] = payoff(a[i]);
}

KERNEL(forest, float, u32, float, float) {
  foreach (i = from ... to) {
    float votes = 0;
    for (uniform int tree = 0; tree < 16; tree++) {
      int node = 0;
      while (node < 255) {
        if (a[i * 8 + (int)(b[tree * 511 + node] % 8)] < c[tree * 511 + node]) node = 2 * node + 1;
        else node = 2 * node + 2;
      }
      votes += c[tree * 511 + node];
    }
    out[i] = votes;
  }
}

KERNEL(product, float, float, u32, float) {
  const uniform int N = 300;
  for (uniform int row = from; row < to; row++)
    foreach (column = 0 ... N) {
      float sum = 0;
      for (uniform int k = 0; k < N; k++) sum += a[row * N + k] * b[k * N + column];
      out[row * N + column] = sum;
    }
}

KERNEL(drift, float, u32, u32, float) {
  foreach (i = from ... to) {
    out[i] += a[i] * 1.5f;
    if (out[i] > 1) out[i] -= 2;
    else if (out[i] < -1) out[i] += 2;
  }
}

KERNEL(motif, u8, u8, u32, u32) {
  foreach (i = from ... to) {
    int n = 0;
    while (n < 32 && (a[i + n] & 3) == (b[n] & 3)) n++;
    out[i] = n;
  }
}
