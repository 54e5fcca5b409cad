# Statements, scopes and the order of evaluation.

- name: engine/smoke
  body: out[i] = data[i]
  dispatches: [{groups: [2], given: {data: [7, 0]}, want: {out: [7, 0, 0]}}, {groups: [3]}]

# Each uses little of what engine/smoke does, so together they tell why that fails.
- {name: engine/smoke.store, pack: control, body: 'if lid == 0 { out[1] = 7 }'}
- {name: engine/smoke.load, pack: control, body: 'out[lid] = data[lid]'}
- {name: engine/smoke.local, pack: control, body: 'out[lid] = lid'}
- {name: engine/smoke.add, pack: control, body: 'out[lid] = lid + 64'}
- {name: engine/smoke.multiply, pack: control, body: 'out[lid] = lid * 64'}

- name: parity/Assign
  pack: control
  body: |
    x := data[i]
    y := x
    z := y
    x = x + 1
    y = y ^ x
    out[i] = x
    out[i+64] = y
    out[i+128] = z
  dispatches: [{given: {data: [3]}, want: {out: [4]}}]

- name: parity/Assign.Bool
  pack: control
  body: |
    yes := true
    no := false
    loaded := flags[i]
    copied := loaded
    if i & 1 { yes = loaded }
    if i & 2 { no = true }
    if i & 4 { loaded = false }
    kept := yes
    if i & 8 { kept = no }
    truths[i] = kept
    out[i] = u32(yes) + 2*u32(no) + 4*u32(loaded) + 8*u32(copied)
  dispatches: [{given: {flags: [0, 0, 2, 0x80000000, 1, 0, 256, 0, 0, 7, 0, 1]}, want: {out: [1, 0, 15, 15, 9]}}]

- name: parity/Assign.U64
  pack: control
  body: |
    x := wide[i]
    before := x
    if i & 1 { x = wide[i+64] }
    other := x
    for k in 0..i&3 {
      swap := other
      other = before
      before = swap
    }
    wide[i] = other
    wide[i+64] = before
    wide[i+128] = x

- name: parity/If
  pack: control
  body: |
    x := 1
    if data[i] { x = x * 3 }
    if flags[i] { x = x * 5 } else { x = x * 7 }
    if i & 1 {} else { x = x * 11 }
    if i & 2 {
      if i & 4 { x = x * 13 }
    } else {
      x = x * 17
    }
    if i & 8 {}
    if 0 { x = 0 }
    if true { x = x + 1 } else { x = 0 }
    out[i] = x
  dispatches: [{given: {data: [0, 2, 0x80000000, 1], flags: [2, 0, 0, 1]}, want: {out: [936, 358, 232, 16]}}]

# Conditions built from conditions, which stay Bools once lowered.
- name: parity/If.compound
  pack: control
  body: |
    a := i & 1
    b := i & 2
    x := 0
    if and(a != 0, b != 0) { x = x + 1 }
    if or(a != 0, b != 0) { x = x + 2 }
    if logical_not(a < b) { x = x + 4 }
    if select(bool(i & 4), bool(a), bool(b)) { x = x + 8 }
    out[i] = x
  dispatches: [{want: {out: [4, 6, 10, 11, 4, 14, 2, 11]}}]

- name: boundary/Loop
  pack: control
  body: |
    x := 0
    for k in data[i]..data[i+8] { x = x*3 + k + 1 }
    for k in 5..5 { x = 0 }
    for k in 6..5 { x = 0 }
    for k in 0..2 {}
    out[i] = x
    for k in 0xFFFFFFFD..0xFFFFFFFF { x = x*3 + k }
    for k in 0..i&3 {
      for j in k..3 { x = x*5 + j }
    }
    more[i] = x
  dispatches:
    - given:
        data: [0, 2, 3, 4, 0x7FFFFFFF, 0xFFFFFFFE, 0xFFFFFFFF, 0x80000000,
               0, 4, 3, 1, 0x80000001, 0xFFFFFFFF, 0xFFFFFFFF, 1]
      want: {out: [0, 13, 0, 0, 1, 0xFFFFFFFF, 0, 0]}

- name: parity/Return
  pack: control
  body: |
    out[i] = 1
    if i == 0 { return }
    for k in 0..4 {
      for j in 0..2 {
        out[i] = out[i] + 1
        if i == 2*k+j { return }
      }
    }
    {
      if i & 1 { return } else { more[i] = 1 }
    }
    out[i] = 0
    return
    out[i] = 99
  dispatches: [{want: {out: [1, 3, 4, 5, 6, 7, 8, 9, 0, 9]}}]

- name: parity/Block
  pack: control
  body: |
    x := 1
    {
      y := data[i]
      x = x + y
    }
    {
      y := flags[i]
      {}
      if y { x = x * 2 }
    }
    y := x
    out[i] = y

- name: parity/Break
  pack: control
  body: |
    x := 0
    for k in 0..5 {
      for j in 0..5 {
        if j > k { break }
        x = x + 1
      }
      if k == i { break }
      x = x + 100
    }
    for k in 0..9 {
      if i & 1 {
        { break }
      } else {
        x = x * 2
      }
      break
    }
    out[i] = x
  dispatches: [{want: {out: [2, 103, 412, 310, 830, 515]}}]

- name: parity/Call
  pack: control
  declarations: |
    func triangle(n u32) u32 {
      x := 0
      for k in 0..n&7 { x = x + k }
      n = n + 1
      return x + n
    }
    func twice(x u32, more bool) u32 {
      if more { x = triangle(x) }
      return triangle(x) + x
    }
  body: |
    n := i
    x := twice(n, bool(i & 4))
    out[i] = x + triangle(n) + n
    more[i] = twice(atomic_add(cells[i], 1), true) + cells[i]
  dispatches: [{want: {out: [2, 6, 12, 20]}}]

- name: engine/lengths
  pack: control
  body: |
    if i == 0 {
      out[0] = len(data)
      out[1] = len(wide)
      out[2] = len(flags)
      out[3] = len(out)
    }
  dispatches:
    - {lengths: {data: 3, wide: 5, flags: 0, out: 9}, want: {out: [3, 5, 0, 9]}}
    - {lengths: {data: 0, wide: 1, flags: 70000, out: 4}, want: {out: [0, 1, 70000, 4]}}

- name: engine/no-workgroups
  pack: control
  body: out[i] = 1
  dispatches: [{groups: [0]}, {groups: [1, 0]}, {groups: [2, 2, 0]}]

# Lengths around a workgroup and a vector, where a check made once for many invocations can slip.
- name: boundary/ragged-ends
  pack: control
  body: |
    out[i] = data[i] + data[i+1] + data[i-1]
    for k in 0..4 { more[4*i+k] = data[4*i+k] }
  dispatches:
    - {groups: [3], lengths: {data: 128, out: 127, more: 511}}
    - {groups: [3], lengths: {data: 511, out: 129, more: 513}}
    - {groups: [2], lengths: {data: 513, out: 128, more: 512}}
    - {groups: [2], lengths: {data: 1, out: 63, more: 0}}

- name: engine/evaluation-order
  pack: control
  body: |
    cells[i] = 1
    out[i] = cells[i] + atomic_add(cells[i], 10)*100 + cells[i]*10000
    more[(atomic_exchange(cells[i], 3)-11)+i] = atomic_add(cells[i], 1)
    more[0xFFFFFFFF] = atomic_add(cells[i], 16)
    x := atomic_or(cells[0xFFFFFFFF], atomic_add(cells[i], 32))
    out[i+64] = x + atomic_compare_exchange(cells[i], atomic_add(cells[i], 1)+1, atomic_add(cells[i], 0)*2)
  dispatches: [{want: {out: [110101], more: [3], cells: [106]}}]

- name: engine/program-order
  pack: control
  body: |
    other := i ^ (data[i] & 64)
    out[i] = 1
    before := out[other]
    out[other] = 2
    more[i] = out[i] + 4*before + 16*out[other]
    cells[i] = 5
    atomic_add(cells[i], 2)
    cells[i] = cells[i] * 3
    more[i+64] = atomic_max(cells[i], 4)

# The retry loop ends, since each failure is another invocation's success.
- name: engine/compare-exchange-counter
  pack: control
  body: |
    guess := 0
    done := 0
    for attempt in 0..257 {
      if done == 0 {
        seen := atomic_compare_exchange(cells[0], guess, guess+1)
        done = seen == guess
        guess = seen
      }
    }
    atomic_add(cells[1], guess)
  dispatches: [{groups: [4], given: {cells: [0, 0]}, want: {cells: [256, 32640]}}]

- name: engine/tickets
  pack: control
  body: |
    for k in 0..64 { atomic_add(cells[1+(atomic_add(cells[0], 1)&3)], 1) }
  dispatches: [{groups: [16], given: {cells: [0, 0, 0, 0, 0]}, want: {cells: [65536, 16384, 16384, 16384, 16384]}}]

- name: engine/private-zeroed
  pack: control
  declarations: private own [5]u32
  body: |
    for k in 0..5 { out[i] = out[i]*3 + own[(k+i)%5] }
    for k in 0..5 { own[k] = data[i] + k }
    more[i] = own[data[i]%5]
  dispatches: [{groups: [4]}, {groups: [4]}]

- name: engine/ids
  pack: ids
  size: [3, 5, 2]
  body: |
    place := (invocation_id.z*15+invocation_id.y)*6 + invocation_id.x
    out[place] = local_id.x | local_id.y<<4 | local_id.z<<8 | workgroup_id.x<<12 | workgroup_id.y<<16 | workgroup_id.z<<20
  dispatches: [{groups: [2, 3, 4], lengths: {out: 721}, want: {out: [0, 1, 2, 0x1000, 0x1001, 0x1002, 0x10]}}]

- name: engine/ids.barrier
  pack: ids
  size: [3, 5, 2]
  body: |
    flat := (local_id.z*5+local_id.y)*3 + local_id.x
    before := tile[flat+30]
    tile[flat] = invocation_id.x + invocation_id.y<<8 + invocation_id.z<<16
    barrier
    tile[flat+30] = 1
    out[(workgroup_id.z*2+workgroup_id.y)*30+flat] = tile[29-flat] + before
  dispatches: [{groups: [1, 2, 3]}]

- name: parity/NumWorkgroups
  pack: ids
  size: [3, 5, 2]
  body: |
    if (i | invocation_id.y | invocation_id.z) == 0 {
      out[0] = num_workgroups.x
      out[1] = num_workgroups.y
      out[2] = num_workgroups.z
    }
  dispatches: [{groups: [2, 3, 4], want: {out: [2, 3, 4]}}]

# Most devices take 65,535 workgroups on an axis, so the runner must cut these up.
- name: engine/split-dispatch
  pack: split
  size: [1]
  body: |
    far := i + invocation_id.y + invocation_id.z
    if far >= 65530 { out[far-65530] = workgroup_id.x + 3*workgroup_id.y + 5*workgroup_id.z }
    atomic_add(cells[far&3], 1)
  dispatches:
    - {groups: [65540], given: {cells: [0, 0, 0, 0]}, want: {cells: [16385, 16385, 16385, 16385]}}
    - {groups: [1, 65540]}
    - {groups: [1, 1, 65540]}

- name: engine/split-dispatch.NumWorkgroups
  pack: split
  size: [1]
  body: out[workgroup_id.y-65530] = num_workgroups.x + 3*num_workgroups.y
  dispatches: [{groups: [1, 65540], want: {out: [196621]}}]

# Shapes that the optimizer replaces, and near misses that it must not.
- name: parity/rewritten
  pack: control
  body: |
    x := data[i]
    a := x&1 != 0
    b := x&2 != 0
    out[i] = (x>>7 | x<<25) + 3*(x<<9 | x>>23) + 5*(x>>7 | x<<24) + 7*(x<<20<<20) + 9*(x>>3>>4) + 11*(x/8) + 13*(x%8)
    more[i] = (a & b) + 2*(a | b) + 4*(a == 0) + 8*(x + 0xFFFFFFFF + 2)

- name: parity/rewritten.U64
  pack: control
  body: |
    x := u64(data[i], data[i+64])
    wide[i] = (x>>7 | x<<57) + (x<<41 | x>>23) + (x<<41 | x>>22)

# A CPU prefetches for such a loop, here past the end of the data, and vectorizes around its branch.
- name: adversarial/bursts-of-loads
  body: |
    x := i
    for pass in 0..2 {
      first, second := data[128*pass+lid], data[128*pass+64+lid]
      unroll for round in 0..12 { x = rotate_left(x*5+first, 7) ^ second>>round }
      if x&3 == 0 {
        for k in 0..first&3 { x += second }
      }
    }
    out[i] = x
