# Faults that `isobyte fuzz` found, each widened to its kind.

# PoCL let the first work-item decide a bounds check in a kernel with a barrier under a condition.
- name: adversarial/guards-beside-conditional-barriers
  size: [34]
  body: |
    part := data[0]
    if part == 0 { out[i] = more[i] }
    if part == 1 {
      kept := more[i]
      barrier
      out[i] = kept + tile[workgroup_id.x+2]
    } else {
      for k in 0..part {
        tile[lid] = k + i
        barrier
        if k == 3 { return }
        cells[i] += tile[33-lid]
        barrier
      }
    }
    if lid&1 { cells[i] += 1 }
  dispatches:
    - {given: {data: [0]}, lengths: {out: 31, more: 5}}
    - {given: {data: [1]}, lengths: {out: 31, more: 5, cells: 3}}
    - {given: {data: [2]}, lengths: {cells: 33}}
    - {given: {data: [9]}, lengths: {cells: 1}}

# gcc 13 gave the operand and the result of a bitwise atomic one register, where both could be a guard's 0.
- name: adversarial/atomic-operand-out-of-bounds
  size: [3]
  declarations: workgroup few [4]u32
  body: |
    if i == 1 { return }
    atomic_or(few[i], 0)
    if (11-i)*4 < 48 { cells[(11-i)*4] = atomic_and(cells[i], cells[(11-i)*4+i%4]) }
  dispatches: [{groups: [3], given: {cells: [1, 2, 3, 4, 5, 6]}, want: {cells: [0, 2, 0, 0, 0, 0]}}]

# In a kernel with a barrier, PoCL gave a uniform loop barriers of its own, and then lost a bounds check.
- name: adversarial/guards-beside-uniform-loops
  size: [2]
  body: |
    if data[0] == 0 {
      sum := 0
      for k in 0..255 { sum = sum*33 + 1 }
      out[i] = sum
    }
    out[1] = tile[0]
  dispatches: [{given: {data: [0]}, lengths: {out: 1}}, {given: {data: [1]}, lengths: {out: 1}}]

# PoCL 7 did so with no barrier in the kernel, and let the first invocation take the inner branch for both.
- name: adversarial/branch-after-uniform-loop
  size: [2]
  body: |
    sum := i
    if workgroup_id.z != 1 {
      for k in 0..2 { more[i] = 1 }
      if sum {
        last := 0
        for k in 0..1 { last = 1 }
        sum = sum*33 + last
      }
    }
    out[i] = sum
  dispatches: [{groups: [1], lengths: {out: 2}, want: {out: [0, 34]}}]

# Intel's CPU runtime took a barrier to leave workgroup memory alone, and loaded pair[0] before the loop.
- name: adversarial/load-after-barrier-loop
  size: [2]
  declarations: workgroup pair [2]u32
  body: |
    if data[0] {
      pair[local_id.x] = 1
      for level in 0..6 {
        if level { pair[local_id.x] = 0 }
        barrier
      }
      if local_id.x { out[0] = pair[0] }
    }
  dispatches: [{groups: [1], given: {data: [2]}, lengths: {out: 1}, want: {out: [0]}}]

# Its vectorizer ended the process on a return before a loop with a barrier.
- name: adversarial/return-before-barrier-loop
  declarations: workgroup sums [64]u64
  body: |
    if workgroup_id.x >= len(wide) { return }
    for k in 0..10 {
      barrier
      sums[lid] += wide[i]
    }
    barrier
    wide[i] = sums[63-lid]
  dispatches: [{groups: [2], lengths: {wide: 1}}, {groups: [2], lengths: {wide: 100}}]

# DXC refused the 33-bit closed form that it had found for such sums.
- name: adversarial/sum-of-counters
  body: |
    sum := 0
    for k in 0..data[i] { sum += k }
    out[i] = sum
    step_size := 0
    sum = 0
    for k in data[1]..data[i] {
      step_size += 3
      sum += step_size * k
    }
    more[i] = sum
  dispatches: [{groups: [1], given: {data: [10, 8]}, want: {out: [45, 28], more: [78, 0]}}]

# FXC refused stores that would race, though they do not happen.
- name: adversarial/idle-racing-stores
  size: [1, 2, 2]
  body: |
    if data[0] { tile[3] = local_id.y }
    barrier
    out[workgroup_id.x+4] = local_id.z
    out[2*local_id.z+local_id.y] = tile[3] + 7
  dispatches: [{groups: [1], given: {data: [0]}, lengths: {out: 4}, want: {out: [7, 7, 7, 7]}}]

# FXC refused a guarded index past the end, once it had folded that to a constant.
- name: adversarial/late-constant-index
  declarations: |
    workgroup counts [4]u32
    private few [4]u32
  body: |
    few[lid] = 1
    far := 0
    for k in 0..3 { far += 30 }
    few[far] = 2
    tile[far] = 3
    out[i] = few[far] + few[0] + atomic_add(counts[far], 1)
    barrier
    more[i] = tile[far]
  dispatches: [{groups: [1], want: {out: [1, 0], more: [0]}}]

# lavapipe's 256-bit code kept such a variable as a float, and took a subnormal one for 0.
- name: adversarial/small-number-taken-for-zero
  body: |
    x := 0
    for k in 0..data[i] { x = x*x + 1 }
    out[2*i] = select(x<<1 == 0, 77, x)
    out[2*i+1] = x&0x7FFFFFFF != 0
  dispatches: [{given: {data: [1, 2, 3]}, want: {out: [1, 1, 2, 1, 5, 1, 77, 0]}}]

# Tint refused a barrier that depends on a table, where that was a private variable.
- name: adversarial/table-decides-barriers
  declarations: |
    constant rounds = []u32{2, 0, 3}
    constant leaves = []u32{0, 0, 1, 0}
  body: |
    if leaves[workgroup_id.x] { return }
    for k in 0..rounds[workgroup_id.x] {
      tile[lid] = i + k
      barrier
      out[i] += tile[lid^1]
      barrier
    }
  dispatches: [{groups: [4]}]

- name: adversarial/long-tables-decide-barriers
  costly: true
  declarations: |
    constant first = []u32{@2047}
    constant second = []u32{@300}
  body: |
    for k in 0..(first[workgroup_id.x] ^ second[workgroup_id.x+200]) & 3 {
      tile[lid] = i + k
      barrier
      out[i] += tile[lid^1]
      barrier
    }
  dispatches: [{groups: [4]}]

# NVIDIA's assembler dropped a negation where it fused a minimum or maximum with what came before.
- name: adversarial/negated-then-ordered
  body: |
    a, b := i32(data[i]), i32(more[i])
    out[4*i] = u32(max(abs(a), b))
    out[4*i+1] = u32(min(min(b, -b), a))
    out[4*i+2] = max(max(data[i+1], 0-data[i+1]), more[i+1])
    out[4*i+3] = u32(max(a-b, b-a) / max(abs(b), 3))
  dispatches:
    - {}
    - {given: {data: [0xFFFFFFF7, 2], more: [4, 6]}, want: {out: [9, 0xFFFFFFF7, 0xFFFFFFFE, 3]}}

# It finds `minus` constant only late, which leaves a sum that is negated as a whole.
- name: adversarial/late-negation-then-ordered
  body: |
    minus := -((lid + 0xFFFFFC00) >> 31)
    first, second := 0xFFFFFFFF-((data[i]^minus)-minus), 0xFFFFFFFF-((data[i+1]^minus)-minus)
    third, fourth := 0xFFFFFFFF-((data[i+2]^minus)-minus), 0xFFFFFFFF-((data[i+3]^minus)-minus)
    out[4*i] = min(first, more[i])
    out[4*i+1] = select(second < more[i], second, more[i])
    least := more[i]
    if third < least { least = third }
    out[4*i+2] = least
    out[4*i+3] = more[i] / fourth
  dispatches:
    - {}
    - {given: {data: [5, 6, 7, 8], more: [70]}, want: {out: [4, 5, 6, 10]}}

# wazero branched on the flags of an `and` where it should have compared its result with 0. Each result has one use.
- name: adversarial/result-ordered-against-zero
  body: |
    seen := 0
    if 0 < data[i]&more[i] { seen |= 1 }
    if data[i+1]&more[i] > 0 { seen |= 2 }
    if 0 >= data[i+2]&more[i] { seen |= 4 }
    if 0 < i32(data[i+3])&i32(more[i]) { seen |= 8 }
    if 0 > i32(data[i+4])&i32(more[i]) { seen |= 16 }
    if 0 < wide[i]&wide[i+1] { seen |= 32 }
    if 0 < u32(data[i]&1 != 0 && more[i]&2 != 0) { seen |= 64 }
    if 0 < i32(data[i])+i32(more[i]) { seen |= 128 }
    if 0 > i32(data[i])-i32(more[i]) { seen |= 256 }
    if 0 < data[i]^more[i] { seen |= 512 }
    for k in 0..data[i+5]%4 { seen += 1024 }
    out[i] = seen
  dispatches:
    - {}
    - given: {data: [0x7FFFFFFF, 2, 4, 1, 0x80000001, 7], more: [3], wide: [0, 3, 0, 1]}
      want: {out: [0xE6F]}
