# Where floats run on hardware that flushes, one subnormal sends a whole stretch to the expansions.
# So these cases keep each operator in a stretch of its own, or keep all operands ordinary.

- name: engine/float-steps-alone
  pack: float stretches
  declarations: |
    func near(bits u32, power i32, digits u32) f32 {
    	return f32_from_bits(bits&0x807FFFFF>>digits<<digits + u32(power+127+i32(bits>>23&3))<<23)
    }
  body: |
    // The powers lie on both sides of each bound that a step tests.
    power := (i32(i>>6)*11 - 127) * select(i&32 == 0, 1i32, -1)
    power = min(power, 124)
    a, b := near(data[i], power, i&1*12), near(data[i+1], select(i&2 == 0, power, 0), i&1*11)
    c := select(i&4 == 0, near(data[i+2], power, 0), -(a * b))
    for k in 0..6 {
      result := a
      if k == 0 { result = a + b }
      if k == 1 { result = a - b }
      if k == 2 { result = a * b }
      if k == 3 { result = fma(a, b, c) }
      if k == 4 { result = a / b }
      if k == 5 { result = sqrt(a) }
      out[6*i+k] = f32_bits(result)
    }
  dispatches: [{groups: [12], lengths: {data: 770, out: 4608}}]

- name: engine/float-long-stretch
  pack: float stretches
  body: |
    // One invocation in eight has a subnormal.
    x := f32_from_bits(data[i]&0x807FFFFF | select(i&7 == 0, 0, 0x3F000000))
    y := f32_from_bits(data[i+1]&0x807FFFFF | 0x3F800000)
    unroll for k in 0..12 { x, y = fma(x, y, x) - x*0.75, -y }
    out[2*i] = f32_bits(x / y)
    out[2*i+1] = f32_bits(sqrt(abs(x)))

- name: engine/float-total-turns-subnormal
  pack: float stretches
  body: |
    total := f32(0)
    for k in 0..4 {
      total += f32_from_bits(data[k])
      out[4*i+k] = f32_bits(total)
    }
  dispatches: [{given: {data: [5, 0, 0x3F800000, 0x3F800000]}, want: {out: [5, 5, 0x3F800000, 0x40000000]}}]

- name: engine/float-decides-barriers
  declarations: |
    workgroup ring [64]f32
  body: |
    own := f32_from_bits(data[i] & 0x80FFFFFF)
    left := f32_from_bits(data[0]&0x007FFFFF | 0x41000000)
    for pass in 0..9 {
      own = own*0.5 + ring[(lid+1)%64]
      left = left * 0.5
      if left < 1 { break }
      barrier
      ring[lid] = own
      barrier
    }
    out[i] = f32_bits(own)
