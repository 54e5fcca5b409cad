# Barriers, and invocations that return before one. Partners are far apart, so that they are not in
# step by luck.

- name: parity/Barrier
  pack: barriers
  body: |
    kept := data[i]
    tile[lid] = kept
    barrier
    got := tile[63-lid]
    barrier
    tile[lid^33] = got + 1
    barrier
    out[i] = tile[lid] ^ kept
  dispatches: [{groups: [3]}]
  shows:
    - {extension: .wgsl, form: Barrier, what: a barrier for workgroup memory, patterns: ['workgroupBarrier\(']}
    - {extension: .metal, form: Barrier, what: a barrier for workgroup memory, patterns: ['threadgroup_barrier\([^;]*mem_threadgroup']}
    - {extension: .cl, form: Barrier, what: a barrier for workgroup memory, patterns: ['barrier\([\w |]*CLK_LOCAL_MEM_FENCE[\w |]*\)']}
    - {extension: .comp, form: Barrier, what: a barrier, patterns: ['\bbarrier\(\)|controlBarrier\(']}
    - {extension: .ptx, form: Barrier, what: a barrier, patterns: ['\bbar(rier)?(\.cta)?\.sync']}
    - {extension: .cu, form: Barrier, what: a barrier, patterns: ['__syncthreads\(']}

- name: adversarial/stale-storage
  pack: barriers
  body: |
    out[i] = data[i]
    barrier
    more[i] = out[i^1] + 3*out[i^63]
    barrier
    out[i^33] = lid
  dispatches: [{groups: [2], given: {data: [1, 2]}, want: {more: [2, 1]}}]
  shows:
    - {extension: .wgsl, form: Barrier, what: a barrier for storage, patterns: ['storageBarrier\(']}
    - {extension: .wgsl, what: atomics in place of a coherent buffer, patterns: ['atomicStore\(', 'atomicLoad\(']}
    - {extension: .metal, form: Barrier, what: a barrier for storage, patterns: ['threadgroup_barrier\([^;]*mem_device']}
    - {extension: .cl, form: Barrier, what: a barrier for storage, patterns: ['barrier\([\w |]*CLK_GLOBAL_MEM_FENCE[\w |]*\)']}
    - extension: .comp
      form: Barrier
      what: a barrier for storage
      patterns: ['(memoryBarrier(Buffer)?|groupMemoryBarrier)\(\)|gl_StorageSemanticsBuffer']
    - {extension: .comp, what: coherent ReadWrite buffers, patterns: ['\bcoherent\b']}
    - {extension: .hlsl, form: Barrier, what: a barrier for both kinds of memory, patterns: ['AllMemoryBarrierWithGroupSync\(']}
    - {extension: .hlsl, what: coherent ReadWrite buffers, patterns: ['\bgloballycoherent\b']}
    # OpControlBarrier's semantics is an OpConstant: AcquireRelease | UniformMemory | WorkgroupMemory.
    - extension: .spv
      form: Barrier
      what: a barrier for both kinds of memory
      patterns: [' 262368 \d+ \d+ (\d+) ', ' 262187 \d+ <1> 328 ']
    # OpDecorate or OpMemberDecorate, with Coherent.
    - {extension: .spv, what: coherent ReadWrite buffers, patterns: [' 196679 \d+ 23 | 262216 \d+ \d+ 23 ']}

- name: engine/barrier.storage-elements
  declarations: readwrite quads []vec4u32
  body: |
    for round in 0..3 {
      w := wide[i^1]
      q := quads[i^63]
      barrier
      wide[i] = w*3 + u64(q.w)
      quads[i] = q + vec4u32(i, round, 7, u32(w>>32))
      barrier
    }
    if i == 0 { out[0] = quads[0x40000000].x + quads[0x80000001].y + quads[5].z }
  dispatches: [{lengths: {wide: 61, quads: 50}}, {lengths: {wide: 0, quads: 0}}]

- name: engine/barrier.reduction
  pack: barriers
  body: |
    tile[lid] = data[i]
    barrier
    for level in 0..6 {
      half := 32 >> level
      if lid < half { tile[lid] = tile[lid] + tile[lid+half] }
      barrier
    }
    if lid == 0 { out[workgroup_id.x] = tile[0] }
  dispatches: [{groups: [3], given: {data: [1, 2, 3, 4]}, want: {out: [10, 0, 0]}}, {groups: [4]}]

- name: engine/barrier.uniform-control
  pack: barriers
  body: |
    x := lid
    odd := bool(lid & 1)
    for pass in workgroup_id.x..data[0] {
      tile[lid] = x
      if (pass+workgroup_id.x) & 1 {
        barrier
        x = x + tile[lid^40]
      } else {
        for k in 0..len(data) { barrier }
        x = x*3 + tile[(lid+17)&63]
        odd = bool(x & 2)
      }
      barrier
    }
    out[i] = select(odd, x, x+1)
  dispatches: [{groups: [4], given: {data: [3, 0]}}]

- name: engine/barrier.atomics
  pack: barriers
  body: |
    group := workgroup_id.x
    if lid == 63 { cells[group] = 1 }
    barrier
    atomic_add(cells[group], lid)
    barrier
    out[i] = cells[group]
  dispatches: [{groups: [3], want: {out: [2017]}}]

- name: engine/barrier.Break
  pack: barriers
  declarations: private carried [2]u32
  body: |
    x := wide[i]
    for pass in 0..9 {
      tile[lid] = u32(x)
      carried[pass&1] = lid + pass
      barrier
      x = x<<9 + u64(tile[lid^33]+carried[lid&1])
      if pass == data[workgroup_id.x] { break }
      barrier
    }
    wide[i] = x
  dispatches: [{groups: [3], given: {data: [0, 4, 20]}}]

- name: adversarial/workgroup-zeroed
  pack: barriers
  declarations: workgroup uneven [150]u32
  body: |
    out[i] = uneven[lid] | uneven[149-lid] | uneven[(lid+40)^1] | tile[63-lid]
    barrier
    tile[lid] = 0xDEAD
    for k in 0..3 { uneven[64*k+lid] = data[i] | 1 }
    barrier
    more[i] = uneven[149-lid] + tile[lid^33]
  dispatches: [{groups: [4], want: {out: [0, 0]}}, {groups: [4], want: {out: [0, 0]}}]

- name: adversarial/return-before-barrier
  pack: returns
  body: |
    if i >= len(out) { return }
    tile[lid] = data[i]
    barrier
    out[i] = tile[(lid+1)%3] + tile[63]
  dispatches: [{given: {data: [5, 6, 7, 8]}, lengths: {out: 3}, want: {out: [6, 7, 5]}}, {groups: [3], lengths: {out: 67}}]

- name: engine/return.writes-stay
  pack: returns
  body: |
    tile[lid] = data[i]
    more[i] = lid
    if lid >= 32 { return }
    barrier
    out[i] = tile[63-lid] + more[i+32]
    tile[lid] = atomic_add(cells[i], 1)
    for k in 0..lid { more[i] = more[i] + k }
  dispatches: [{groups: [2]}]

- name: engine/return.uniform-values
  pack: returns
  body: |
    n := 1
    if lid == 0 { return }
    n = 3
    x := lid
    for k in 0..n {
      tile[lid] = x
      barrier
      x = x + tile[lid^33]
      barrier
    }
    out[i] = x

- name: engine/return.in-barrier-loop
  pack: returns
  body: |
    for pass in 0..data[0] {
      tile[lid] = tile[lid] + lid + pass
      if lid&7 == pass { return }
      barrier
      out[i] = out[i]*3 + tile[lid^37]
      if lid>>3 == pass { return }
      barrier
    }
    more[i] = 1
  dispatches: [{groups: [2], given: {data: [5]}}, {given: {data: [11]}}]

- name: engine/return.ends-long-loop
  pack: returns
  body: |
    for pass in 0..0xFFFFFFFF {
      out[i] = pass
      barrier
      if pass == lid%5 { return }
    }
  dispatches: [{groups: [2], want: {out: [0, 1, 2, 3, 4, 0]}}]

- name: engine/return.ends-inner-loop
  pack: returns
  body: |
    for outer in 0..0xFFFFFFFF {
      for inner in 0..data[0] {
        if lid&3 == inner { return }
        barrier
        out[i] = inner
      }
    }
  dispatches: [{given: {data: [0xFFFFFFFF]}}]

# An invocation that has returned must not run a loop whose bound only it would make long.
- name: engine/return.skips-own-loops
  pack: returns
  body: |
    if lid < 8 { return }
    x := 0
    for k in 0..lid-8 { x = x*3 + k }
    for k in 0..0xFFFFFFFF {
      if k == lid&3 {
        if lid & 4 { return }
      }
      if k == 4 { more[i] = x }
      if and(k == 5, lid&8 != 0) { return }
      if k == 6 { return }
    }
    barrier
    out[i] = x

- name: engine/return.from-plain-loop
  pack: returns
  body: |
    x := 0
    for k in 0..6 {
      x = x + k
      tile[lid] = x
      if k == lid&15 { return }
    }
    barrier
    out[i] = x + tile[lid^37]

- name: engine/return.whole-workgroup
  pack: returns
  body: |
    if workgroup_id.x == 1 { return }
    tile[lid] = i
    barrier
    if workgroup_id.x == 2 {
      if lid < 64 { return }
      barrier
    }
    out[i] = tile[63-lid]
    barrier
    if lid & 1 { return }
    more[i] = 1
  dispatches: [{groups: [4]}]

- name: engine/return.Break
  pack: returns
  body: |
    for pass in 0..8 {
      if lid&7 == pass { return }
      tile[lid] = lid + pass
      barrier
      out[i] = out[i] + tile[lid^37]
      if pass == data[0] { break }
      for k in 0..9 {
        if k == lid&3 { break }
        more[i] = more[i] + 1
      }
      barrier
    }
    barrier
    more[i] = more[i] + tile[63-lid]
  dispatches: [{given: {data: [2]}}]

# Lowered code asks now and then whether the whole workgroup has returned. Here it has not.
- name: engine/return.some-outlast-long-loop
  pack: returns
  body: |
    x := 0
    for pass in 0..data[0] {
      if and(pass == 11*lid, lid != 37) { return }
      x = x + pass
      barrier
    }
    out[i] = x
  dispatches: [{given: {data: [1100]}}]
