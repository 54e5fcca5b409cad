# What the ranges and versioning passes know apart from the operators' rows. Each case puts an index
# just past its buffer, or a divisor at 0, where a slip by one would take the guard to be idle.
# A check at run time speaks for a whole kernel, so a case of versioning shares its kernel with none.

- name: boundary/range.branches
  pack: ranges
  body: |
    n := data[lid]
    if n < 5 { cells[lid] = 100 / (5 - n) }
    out[lid] = 100 / (5 - min(n, 5))
    if n > 0 { more[lid] = 100 / n } else { more[lid] = 100 / (n & 3) + 1 }
    if n > 0 && lid < 60 { signed[lid] = 1 } else { signed[lid] = i32(100 / (lid | n)) }
    out[lid+64] = 100 / n
    if n == 0 || lid > 60 { out[lid+128] = 100 / n } else { out[lid+128] = 100 / (n - 1) }
    if !(n < 3) { out[lid+192] = 100 / (n - 3) } else { out[lid+192] = 100 / (2 - n) }
    if n != 4 { more[lid+64] = 100 / (max(n, 4) - 4) }
    if n >= 2 && n < 9 && lid < 7 { more[lid+128] = 100/(n-2) + 100/(8-n) + 100/(6-lid) }
  dispatches: [{given: {data: [0, 1, 2, 3, 4, 5, 8, 0, 7, 8, 9, 0xFFFFFFFF]}}]

- name: boundary/range.logic
  pack: ranges
  declarations: |
    func ends(n, m u32) u32 { return 9/n + 9/(7-n) + 9/m + 9/(7-m) }
  body: |
    n, m := lid & 7, lid >> 3
    if !(n < 3) { out[lid] = ends(n, m) } else { out[lid] = ends(n, m) + 1 }
    if n < 3 && m < 3 { out[lid+64] = ends(n, m) } else { out[lid+64] = ends(n, m) + 1 }
    if n < 3 || m < 3 { out[lid+128] = ends(n, m) } else { out[lid+128] = ends(n, m) + 1 }
    if n && m < 3 { out[lid+192] = ends(n, m) } else { out[lid+192] = ends(n, m) + 1 }
    if n < 3 && m { more[lid] = ends(n, m) } else { more[lid] = ends(n, m) + 1 }
    if n == m { more[lid+64] = ends(n, m) } else { more[lid+64] = ends(n, m) + 1 }
    if n != m { more[lid+128] = ends(n, m) } else { more[lid+128] = ends(n, m) + 1 }

- name: boundary/range.lengths
  pack: ranges
  body: |
    if lid > 7 { return }
    n := data[lid]
    if n < len(out) { out[n] = 1 }
    out[n] = 2
    if n <= len(more) { more[n] = 3 }
    if n < len(cells) { cells[n] = 4 } else { cells[n] = 5 }
    if n < len(data) { signed[n] = 6 }
    if len(wide) > 4 { wide[min(n, 5)+lid*8] = 7 }
    if lid == 0 { tile[3] = 7 }
    if lid == 0 { out[0] = tile[3] }
    if lid == 5 && len(truths) >= 5 { truths[min(n, 5)] = true }
  dispatches:
    - given: {data: [0, 1, 2, 3, 4, 5, 6, 7]}
      lengths: {out: 5, more: 5, cells: 5, signed: 5, wide: 5, truths: 5}

- name: boundary/range.leaving
  pack: ranges
  body: |
    n := data[lid]
    if n > 6 { return }
    out[lid] = 100/(6-n) + 100/n
    if n < 5 { cells[lid] = 1 } else { return }
    more[lid] = 100/(4-n) + 100/n
    for k in 0..3 {
      if k > n { break }
      more[lid+64] = more[lid+64] + 100/n
    }
    if n != 0 { cells[lid+64] = 2 }
    more[lid+128] = 100 / n
    if n == 0 { cells[lid+128] = 3 }
    more[lid+192] = 100/(4-n) + 100/n
  dispatches: [{given: {data: [0, 1, 2, 3, 4, 5, 6, 7]}}]

- name: boundary/range.counters
  pack: ranges
  body: |
    n := data[lid] & 7
    sum := 100/(63-lid) + 100/lid
    for k in 2..n { sum = sum + 100/(k-2) + 100/(6-k) + 100/(n-3) }
    for k in n..9 { sum = sum + 100/k + 100/(8-k) }
    for k in 0..n { sum = sum + 100/(n-1) }
    out[lid] = sum + 100/n
  dispatches: [{given: {data: [0, 1, 2, 3, 4, 5, 6, 7]}}]

- name: boundary/range.twins
  pack: ranges
  body: |
    n := data[lid]
    out[lid] = u32(i32(n<<31) / i32(n | 1))
    low := u64(n&7) | u64(0xFFFFFFF8)
    more[lid] = 100 / u32(max(u64(1), u64(n&1)<<32) | u64(0))
    cells[lid] = 100 / u32(select(n == 0, u64(1)<<32, u64(5)))
    wide[lid] = u64(100) / (low + u64(1) & u64(0xFFFFFFFF))
  dispatches: [{given: {data: [0, 1, 0xFFFFFFFF, 7]}}]

# Each of the following has one dispatch that passes the check, and then one for each part that just fails it.
- name: boundary/range.check.sums
  body: |
    out[i*data[0]+data[1]] = i
    more[data[2]-i] = i
    cells[i<<2+0xFFFFFFFF+data[3]] = i
  dispatches:
    - {groups: [2], given: {data: [2, 1, 127, 1]}, lengths: {out: 256, more: 128, cells: 509}}
    - {groups: [2], given: {data: [2, 1, 127, 1]}, lengths: {out: 255, more: 128, cells: 509}}
    - {groups: [2], given: {data: [2, 1, 127, 1]}, lengths: {out: 256, more: 127, cells: 509}}
    - {groups: [2], given: {data: [2, 1, 127, 1]}, lengths: {out: 256, more: 128, cells: 508}}
    - {groups: [2], given: {data: [2, 1, 126, 1]}, lengths: {out: 256, more: 128, cells: 509}}
    - {groups: [2], given: {data: [2, 0xFFFFFF70, 127, 1]}, lengths: {out: 256, more: 128, cells: 509}}
    - {groups: [2], given: {data: [0x2040811, 1, 127, 1]}, lengths: {out: 256, more: 128, cells: 509}}

- name: boundary/range.check.descending
  body: out[data[0]-i*data[1]] = i
  dispatches:
    - {groups: [2], given: {data: [254, 2]}, lengths: {out: 255}}
    - {groups: [2], given: {data: [254, 2]}, lengths: {out: 254}}

- name: boundary/range.check.masks
  body: |
    more[i] = cells[(i+data[0])&data[1]] + signed_words[(i+data[2])%data[3]] + low_words[min(data[4]-i, data[5])]
    more[i+128] = high_words[max(i, data[6])|data[7]]
  declarations: |
    readonly signed_words []u32
    readonly low_words []u32
    readonly high_words []u32
  dispatches:
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 128, signed_words: 100, low_words: 51, high_words: 128}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 127, signed_words: 100, low_words: 51, high_words: 128}}
    - {groups: [2], given: {data: [0xFFFFFF90, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 100, signed_words: 100, low_words: 51, high_words: 128}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 128, signed_words: 99, low_words: 51, high_words: 128}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 128, signed_words: 100, low_words: 50, high_words: 128}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 100, 50, 3, 0]}, lengths: {cells: 128, signed_words: 100, low_words: 40, high_words: 128}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 0]}, lengths: {cells: 128, signed_words: 100, low_words: 51, high_words: 127}}
    - {groups: [2], given: {data: [0, 127, 0, 100, 127, 50, 3, 128]}, lengths: {cells: 128, signed_words: 100, low_words: 51, high_words: 255}}

- name: boundary/range.check.quotients
  body: more[i] = cells[(i+data[0])/data[1]] + low_words[data[2]-i>>data[3]] + high_words[(i+data[4])/(lid&3)]
  declarations: |
    readonly low_words []u32
    readonly high_words []u32
  dispatches:
    - {groups: [2], given: {data: [1, 4, 63, 1, 1]}, lengths: {cells: 33, low_words: 64, high_words: 129}}
    - {groups: [2], given: {data: [1, 4, 63, 1, 1]}, lengths: {cells: 32, low_words: 64, high_words: 129}}
    - {groups: [2], given: {data: [1, 4, 63, 1, 1]}, lengths: {cells: 33, low_words: 63, high_words: 129}}
    - {groups: [2], given: {data: [1, 4, 62, 1, 1]}, lengths: {cells: 33, low_words: 64, high_words: 129}}
    - {groups: [2], given: {data: [1, 4, 63, 1, 1]}, lengths: {cells: 33, low_words: 64, high_words: 126}}
    - {groups: [2], given: {data: [0xFFFFFF90, 4, 63, 1, 1]}, lengths: {cells: 33, low_words: 64, high_words: 129}}

- name: boundary/range.check.shifts
  body: |
    n := data[1]
    out[i<<2] = low_words[select(i >= n, lid, data[2])]
    cells[i<<data[0]] = i
  declarations: readonly low_words []u32
  dispatches:
    - {groups: [2], given: {data: [1, 128, 3]}, lengths: {out: 1024, low_words: 64}}
    - {groups: [2], given: {data: [1, 128, 64]}, lengths: {out: 1024, low_words: 64}}

- name: boundary/range.check.negative
  body: out[i-0xFFFFFFFF] = i
  dispatches: [{groups: [2]}]

- name: boundary/range.check.unbounded
  body: |
    x, most, back := cells[i/64], data[0], data[1]
    out[i] = low_words[min(min(x, most)+1, 5)-1] + low_words[min(i+1-back, 5)-1]
  declarations: readonly low_words []u32
  dispatches:
    - {given: {cells: [0xFFFFFFFF], data: [9, 0]}}
    - {given: {cells: [0xFFFFFFFF], data: [0xFFFFFFFF, 0]}}
    - {given: {cells: [0xFFFFFFFF], data: [9, 3]}}

- name: boundary/range.check.selects
  body: |
    n, m, w, far, shift, top := data[0], data[1], data[2], data[3], data[4], data[5]
    at := select(i < n && w && i <= m, lid+shift, far)
    out[i] = cells[at] + low_words[top-at] + more[select(i < n, more[i], 0)]
  declarations: readonly low_words []u32
  dispatches:
    - {groups: [2], given: {data: [128, 127, 1, 64, 0, 64]}, lengths: {cells: 64, low_words: 65}}
    - {groups: [2], given: {data: [127, 127, 1, 64, 0, 64]}, lengths: {cells: 64, low_words: 65}}
    - {groups: [2], given: {data: [128, 126, 1, 64, 0, 64]}, lengths: {cells: 64, low_words: 65}}
    - {groups: [2], given: {data: [128, 127, 0, 64, 0, 64]}, lengths: {cells: 64, low_words: 65}}
    - {groups: [2], given: {data: [128, 127, 1, 64, 0, 64]}, lengths: {cells: 63, low_words: 65}}
    - {groups: [2], given: {data: [128, 127, 1, 64, 0, 64]}, lengths: {cells: 64, low_words: 64}}

- name: boundary/range.check.select-wraps
  body: |
    n, shift := data[0], data[1]
    out[i] = cells[select(i < n, lid+shift, 0)]
  dispatches: [{given: {data: [64, 0]}}, {given: {data: [64, 0xFFFFFFFF]}}]

- name: boundary/range.check.conditions
  body: |
    if i >= data[0] || i < data[1] { return }
    if i+data[2] <= data[3] && !(i < 1) { out[i] = 1 }
    if i > data[4] { return }
    more[i] = 2
    if i == data[5] { return }
    cells[i] = 3
  dispatches:
    - {groups: [3], given: {data: [192, 64, 0, 191, 191, 999]}}
    - {groups: [3], given: {data: [191, 64, 0, 191, 191, 999]}}
    - {groups: [3], given: {data: [192, 65, 0, 191, 191, 999]}}
    - {groups: [3], given: {data: [192, 0, 0, 190, 191, 999]}}
    - {groups: [3], given: {data: [192, 0, 0xFFFFFF60, 191, 191, 999]}}
    - {groups: [3], given: {data: [192, 64, 0, 191, 190, 999]}}
    - {groups: [3], given: {data: [192, 64, 0, 191, 191, 100]}}

- name: boundary/range.check.strict
  body: |
    if i < data[0] { out[i] = 1 }
    if data[1] > i { more[i] = 2 }
    if data[2] <= i { return }
    if i+data[3] < 1 { return }
    cells[i] = 3
    if i == data[2] { signed[i] = 4 }
  dispatches:
    - {groups: [2], given: {data: [128, 128, 128, 1]}}
    - {groups: [2], given: {data: [127, 128, 128, 1]}}
    - {groups: [2], given: {data: [128, 127, 128, 1]}}
    - {groups: [2], given: {data: [128, 128, 127, 1]}}
    - {groups: [2], given: {data: [128, 128, 128, 0xFFFFFFE0]}}

- name: boundary/range.check.loops
  body: |
    from, to, back, scale, offset, stride := data[0], data[1], data[2], data[3], data[4], data[5]
    sum := 0
    for k in from+lid&1..to+lid { sum = sum + cells[k] + low_words[k-back] }
    for k in 0..(i*scale+offset)/stride { sum = sum*3 + 1 }
    more[i] = sum
  declarations: readonly low_words []u32
  dispatches:
    - {groups: [2], given: {data: [2, 9, 2, 1, 0, 64]}, lengths: {cells: 72, low_words: 70}}
    - {groups: [2], given: {data: [2, 9, 2, 1, 0, 64]}, lengths: {cells: 71, low_words: 70}}
    - {groups: [2], given: {data: [2, 9, 3, 1, 0, 64]}, lengths: {cells: 72, low_words: 70}}
    - {groups: [2], given: {data: [2, 9, 2, 1, 1, 64]}, lengths: {cells: 72, low_words: 70}}
    - {groups: [1], given: {data: [2, 9, 2, 0x4104105, 0, 0x10000000]}, lengths: {cells: 72, low_words: 70}}

# Neither a buffer that the kernel writes nor a variable may be read ahead of time.
- name: boundary/range.check.changing
  size: [2]
  body: |
    if lid == 0 { cells[0] = data[0] }
    barrier
    out[cells[0]+lid] = 1
  dispatches: [{given: {data: [5], cells: [0]}, lengths: {out: 6}}]

# The check must be the same for a whole workgroup, since both bodies hold the barrier.
- name: boundary/range.check.barrier
  body: |
    tile[lid] = data[i] + 1
    for k in 0..8 { more[8*i+k] = k }
    barrier
    out[i] = tile[63-lid]
  dispatches: [{lengths: {data: 40, more: 320}}]
