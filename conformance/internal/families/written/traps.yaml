# Faults that other lowerers and drivers have shipped. The others of their kind are built in Go
# (names, nested operators, unused buffers) or stand with the barriers.

- name: adversarial/constant-operands
  pack: traps
  body: |
    seven := 7
    zero := 0
    most := 0xFFFFFFFF
    count := 32
    x := data[0]
    if i == 0 {
      out[0] = seven / zero
      out[1] = x % zero
      out[2] = x << count
      out[3] = zero + 1 - (zero + 2)
      out[4] = most << (zero + 1)
      out[5] = seven/data[1] + x%data[1] + x<<data[2] + most<<data[2]
    }
  dispatches: [{given: {data: [7, 0, 32]}, want: {out: [0, 0, 7, 0xFFFFFFFF, 0xFFFFFFFE, 6]}}]

- name: adversarial/smallest-i32
  pack: traps
  body: |
    least := i32(-2147483648)
    signed[i] = least
    wide[2*i] = u64(least)
    wide[2*i+1] = u64(signed[i])
  dispatches: [{want: {signed: [0x80000000], wide: [0x80000000, 0xFFFFFFFF, 0x80000000, 0xFFFFFFFF]}}]

- name: adversarial/eager-operands
  pack: traps
  body: |
    cells[i] = 0
    out[i] = select(i&1, atomic_add(cells[i], 1), atomic_add(cells[i], 10))
    more[i] = and(0, atomic_add(cells[i], 100)) + or(1, atomic_add(cells[i], 1000))
    more[i+64] = and(i&1, atomic_add(cells[i], 10000)) + or(i&2, atomic_add(cells[i], 100000))
    more[i+128] = select(true, 5, atomic_add(cells[i], 1000000)) + 0*atomic_add(cells[i], 10000000)
  dispatches: [{want: {out: [1, 0], cells: [11111111, 11111111]}}]

- name: adversarial/compare-exchange
  pack: traps
  body: |
    cells[i] = 5
    out[3*i] = atomic_compare_exchange(cells[i], 4, 9)
    out[3*i+1] = atomic_compare_exchange(cells[i], 5, 7)
    out[3*i+2] = atomic_compare_exchange(cells[i], 5, 8)
  dispatches: [{want: {out: [5, 5, 7], cells: [7]}}]

- name: adversarial/endless-looking-loop
  pack: traps
  body: |
    if i == 0 {
      for k in 0xFFFFFFF0..0xFFFFFFFF { more[k+8] = k }
      for k in 0..0xFFFFFFFF {
        out[k] = k
        if k == data[0] { return }
      }
    }
  dispatches: [{given: {data: [40]}, lengths: {out: 5, more: 4}, want: {out: [0, 1, 2, 3, 4], more: [0xFFFFFFF8]}}]

- name: adversarial/fresh-variable-each-pass
  pack: traps
  body: |
    for k in 0..3 {
      x := 0
      seen := false
      if k != i {
        x = x + 5
        seen = true
      }
      out[3*i+k] = x + u32(seen)
    }
  dispatches: [{want: {out: [0, 6, 6, 6, 0, 6]}}]

- name: adversarial/loop-bound-read-once
  pack: traps
  body: |
    more[i] = 3
    passes := 0
    for k in 0..more[i] {
      more[i] = 9
      passes = passes + 1
    }
    from := 1
    to := 3 + i&1
    for k in from..to {
      from = 7
      to = 8
      passes = passes + 10
    }
    out[i] = passes + 100*(from+to)
  dispatches: [{want: {out: [1523, 1533]}}]

- name: adversarial/long-loops
  pack: traps
  body: |
    if i < 3 {
      passes := 0
      x := i
      for k in 0..data[i] {
        passes = passes + 1
        x = x*5 ^ k
      }
      for k in 0..data[i+3] {
        passes = passes + 1
        x = x*3 ^ k
      }
      out[i] = passes
      more[i] = x
    }
  dispatches: [{given: {data: [70000, 0, 0]}, want: {out: [70000]}}, {given: {data: [40000, 1, 0, 40000]}, want: {out: [80000, 1]}}]

- name: adversarial/bit-scans
  pack: traps
  body: |
    out[i] = clz(data[i])
    more[i] = ctz(data[i])
  dispatches: [{given: {data: [0, 1, 0x80000000, 0xFFFFFFFF]}, want: {out: [32, 31, 0, 0], more: [32, 0, 31, 0]}}]

- name: adversarial/constant-divisor
  pack: traps
  body: |
    out[2*i] = data[i] % 3
    out[2*i+1] = data[i] % data[1]
    more[i] = data[i]/3 + data[i]/10 + data[i]%641
  dispatches: [{given: {data: [4294967294, 3, 0xFFFFFFFF]}, want: {out: [2, 2, 0, 0, 0, 0]}}]

# Apple's compiler gives 0xFFFFFFFF for the first. No stand-in for it does, so the code is looked at too.
- name: adversarial/constant-dividend
  pack: traps
  body: |
    if i == 0 {
      out[0] = 4294967294 % data[0]
      out[1] = 4294967294 / data[0]
      out[2] = 0x10004 % data[0]
      out[3] = u32(u64(4294967294) % u64(data[0]))
      out[4] = u32(u64(4294967294) / u64(data[0]))
    }
  dispatches: [{given: {data: [3]}, want: {out: [2, 1431655764, 2, 2, 1431655764]}}]
  shows:
    - {extension: .metal, form: Div.U32, what: a hidden dividend, patterns: ['u \+ iso_params\[3\]\) /']}
    - {extension: .metal, form: Mod.U32, what: a hidden dividend, patterns: ['u \+ iso_params\[3\]\) %']}
    - {extension: .metal, form: Div.U64, what: a hidden dividend, patterns: ['ul\) \+ iso_params\[3\]\) /']}
    - {extension: .metal, form: Mod.U64, what: a hidden dividend, patterns: ['ul\) \+ iso_params\[3\]\) %']}

- name: adversarial/divide-then-loop
  pack: traps
  body: |
    n := data[i]
    x := data[1] / n
    for k in 0..n { x = x + 100 }
    y := data[1] % n
    if n == 0 { y = y + 50 }
    out[i] = x + y
  dispatches: [{given: {data: [0, 6, 4]}, want: {out: [50, 601, 403]}}]

- name: adversarial/signed-remainder
  pack: traps
  body: signed[i] = i32(data[2*i]) % i32(data[2*i+1])
  dispatches:
    - given: {data: [0xFFFFFFFF, 2, 7, 0xFFFFFFFC, 0xFFFFFFF9, 0xFFFFFFFC, 0x80000000, 0xFFFFFFFF]}
      want: {signed: [0xFFFFFFFF, 3, 0xFFFFFFFD, 0]}

- name: adversarial/vector-shifts
  size: [7]
  body: |
    out[i] = data[i+2] << data[0]
    out[i+7] = data[i+2] >> data[1]
    more[i] = data[i+2]<<data[i&1] + data[i+2]>>data[i&1]
  dispatches: [{given: {data: [32, 33, 1, 2, 3, 4, 5, 6, 7]}, want: {out: [1, 2, 3, 4, 5, 6, 7, 0, 1, 1, 2, 2, 3, 3]}}]

- name: adversarial/zero-proves-a-run
  pack: traps
  body: out[i] = 0
  dispatches: [{want: {out: [0, 0]}}]

# Arithmetic that wraps, or a variable that changes, must not pass for a proof that an index fits.
- name: adversarial/wrapping-indices
  pack: traps
  declarations: workgroup small [8]u32
  body: |
    x := data[i]
    if and(i < 4, x < len(out)) { out[x+1] = 1 }
    if x+1 < len(data) { more[i] = data[x] }
    k := lid & 7
    if lid == 5 { k = k + 3 }
    if lid < 8 { small[k] = lid + 1 }
    more[i+64] = small[k|8] + data[i*0x40000000] + data[(i&3)-1]
    if x < len(data) {
      x = x + 3
      more[i+128] = data[x]
    }
  dispatches: [{given: {data: [0xFFFFFFFF, 3, 4, 2]}, lengths: {out: 4}}]

# CPU targets cut a loop into strips by its cost. The branch makes it costly, and is taken once.
- name: adversarial/long-costly-loop
  pack: split
  size: [1]
  body: |
    x := 1
    for k in 0..data[0] {
      x = x + k
      if k == data[1] {
        unroll for j in 0..200 { x = x*x + j }
      }
    }
    out[0] = x
  dispatches: [{given: {data: [400000, 7]}}]

# With no padding between arrays, an access just past one lands in another.
- name: boundary/memory.neighbours.Private
  pack: traps
  declarations: |
    private first [16]u32
    private second [16]u32
    private third [16]u32
  body: |
    for k in 0..data[0] {
      first[k] = k + 100
      second[k] = k + 200
      third[k] = k + 300
    }
    past := data[1] + i&3
    first[past] = 1
    second[past] = 2
    third[past] = 3
    k := i >> 2
    out[i] = first[k] + second[k]<<10 + third[k]<<20
    more[i] = first[past] + second[past] + third[past]
  dispatches: [{given: {data: [16, 16]}, want: {out: [0x12C32064], more: [0]}}]

- name: boundary/memory.neighbours.Workgroup
  pack: barriers
  declarations: |
    workgroup first [16]u32
    workgroup second [16]u32
  body: |
    first[lid] = lid + 100
    second[lid] = lid + 200
    barrier
    out[i] = first[63-lid] + second[63-lid]<<10
