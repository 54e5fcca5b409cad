# What compilers and drivers do to floats when they take them for real numbers. Inputs come as bits,
# so that nothing can fold them. 4097 is 0x45800800, and its square lies on a tie.

- name: adversarial/float-fused
  pack: float traps
  body: |
    a, c := f32_from_bits(data[0]), f32_from_bits(data[1])
    out[4*i] = f32_bits(a*a + c)
    out[4*i+1] = f32_bits(fma(a, a, c))
    out[4*i+2] = f32_bits(-c - a*a)
    out[4*i+3] = f32_bits(fma(a, a, -(a * a)))
  dispatches: [{given: {data: [0x45800800, 0xCB801000]}, want: {out: [0, 0x3F800000, 0, 0x3F800000]}}]

- name: adversarial/float-fma-with-literals
  pack: float traps
  body: |
    a, c := f32_from_bits(data[0]), f32_from_bits(data[1])
    out[4*i] = f32_bits(fma(4097f32, 4097f32, -16785408f32))
    out[4*i+1] = f32_bits(fma(4097f32, 4097f32, c))
    out[4*i+2] = f32_bits(fma(a, 4097f32, -16785408f32))
    out[4*i+3] = f32_bits(fma(a, a, 0x1p-60f32))
  dispatches: [{given: {data: [0x45800800, 0xCB801000]}, want: {out: [0x3F800000, 0x3F800000, 0x3F800000, 0x4B801001]}}]

- name: adversarial/float-reordered
  pack: float traps
  body: |
    a, b := f32_from_bits(data[0]), f32_from_bits(data[1])
    sum := a + b
    kept := sum - a
    out[5*i] = f32_bits(kept)
    out[5*i+1] = f32_bits((a - (sum - kept)) + (b - kept))
    out[5*i+2] = f32_bits(a + 1 + 1)
    out[5*i+3] = f32_bits(b * 0x1p100 * 0x1p100 * 0x1p-100)
    out[5*i+4] = f32_bits((b + 4) / 3)
  # 2^24 + 1 is 2^24, and 5 * (1/3) is one step above 5/3.
  dispatches: [{given: {data: [0x4B800000, 0x3F800000]}, want: {out: [0, 0x3F800000, 0x4B800000, 0x7F800000, 0x3FD55555]}}]

- name: adversarial/float-only-decides-a-branch
  pack: float traps
  declarations: |
    func residue(a, c f32) f32 { return a*a + c }
  body: |
    a, c := f32_from_bits(data[0]), f32_from_bits(data[1])
    out[2*i], out[2*i+1] = 1, 1
    if a*a+c > 0 { out[2*i] = 2 }
    if residue(a, c) != 0 { out[2*i+1] = 2 }
  dispatches: [{given: {data: [0x45800800, 0xCB801000]}, want: {out: [1, 1]}}]

- name: adversarial/float-subnormals
  pack: float traps
  body: |
    least, x := f32_from_bits(data[0]), f32_from_bits(data[1])
    for k in 0..data[2] { x *= 0.5 }
    out[6*i] = (least > 0) + 2*(least != 0) + 4*(-least < least) + 8*u32(bool(least))
    out[6*i+1] = f32_bits(x)
    out[6*i+2] = f32_bits(x * 0x1p100)
    out[6*i+3] = f32_bits(max(least, 0))
    out[6*i+4] = f32_bits(ceil(least))
    // The exact product is subnormal, and rounds up to the least normal number.
    out[6*i+5] = f32_bits(f32_from_bits(data[3]) * 0.5)
  dispatches:
    - given: {data: [1, 0x3F800000, 140, 0x00FFFFFF]}
      want: {out: [15, 0x200, 0x2B800000, 1, 0x3F800000, 0x00800000]}

- name: adversarial/float-identities-that-do-not-hold
  pack: float traps
  body: |
    zero, infinity, nan := f32_from_bits(data[0]), f32_from_bits(data[1]), f32_from_bits(data[2])
    out[8*i] = f32_bits(zero + 0)
    out[8*i+1] = f32_bits(0 - -zero)
    out[8*i+2] = f32_bits(infinity * 0)
    out[8*i+3] = f32_bits(infinity - infinity)
    out[8*i+4] = f32_bits(zero / zero)
    out[8*i+5] = (nan == nan) + 2*(nan != nan) + 4*!(nan < 1) + 8*(nan >= 1)
    out[8*i+6] = f32_bits(select(nan < 1, nan, 1))
    out[8*i+7] = f32_bits(1 / zero)
  dispatches:
    - given: {data: [0x80000000, 0x7F800000, 0xFFC00123]}
      want: {out: [0, 0, 0x7FC00000, 0x7FC00000, 0x7FC00000, 6, 0x3F800000, 0xFF800000]}

- name: adversarial/float-choices-between-zeros
  pack: float traps
  body: |
    // Adding -0 changes nothing, and makes the compiler hold each value as a float.
    keep := f32_from_bits(data[1])
    plus, minus := f32_from_bits(data[0])+keep, keep+keep
    out[8*i] = f32_bits(select(plus < 0, -f32(0), plus) + keep)
    out[8*i+1] = f32_bits(select(plus > 0, -f32(0), plus) + keep)
    out[8*i+2] = f32_bits(max(plus, -f32(0)) + keep)
    out[8*i+3] = f32_bits(max(-f32(0), plus) + keep)
    out[8*i+4] = f32_bits(min(plus, -f32(0)) + keep)
    out[8*i+5] = f32_bits(min(minus, 0) + keep)
    out[8*i+6] = f32_bits(select(minus < 0, 0, minus) + keep)
    out[8*i+7] = f32_bits(select(minus >= 0, minus, 0) + keep)
  dispatches: [{given: {data: [0, 0x80000000]}, want: {out: [0, 0, 0, 0, 0x80000000, 0x80000000, 0x80000000, 0x80000000]}}]

- name: adversarial/float-one-nan
  declarations: |
    readwrite floats []f32
    workgroup shared [64]f32
  body: |
    shared[lid] = floats[0]
    barrier
    if i == 0 {
      floats[1] = shared[1]
      floats[2] = -floats[0]
      floats[3] = copy_sign(1, floats[0])
    }
  dispatches: [{given: {floats: [0xFF800123, 0, 0, 0, 0x7F800001]}, want: {floats: [0xFF800123, 0x7FC00000, 0x7FC00000, 0x3F800000, 0x7F800001]}}]

# In float additions, each 1 that came between the two large terms would be lost.
- name: adversarial/float-sum-in-any-order
  pack: float traps
  declarations: |
    import "exact"
    workgroup sum [exact.words]u32
  body: |
    large := f32_from_bits(data[0])
    exact.add(sum, 0, select(lid == 0, large, select(lid == 63, -large, 1)))
    barrier
    out[i] = f32_bits(exact.value(sum, 0))
  dispatches: [{given: {data: [0x4E800000]}, want: {out: [0x42780000]}}]
