# Ordinary programs whose size stalls a compiler, or passes a language's guaranteed limits.
# @N in a declaration stands for N words of noise.

- name: boundary/limit.long-table
  costly: true
  declarations: const long = [4096]u32{@4096}
  body: |
    x := data[i]
    unroll for r in 0..16 { x = x*33 + long[x>>9&4095] }
    for k in 0..65 { x = x*33 + long[64*k+lid] }
    out[i] = x

- name: boundary/limit.many-tables
  costly: true
  declarations: |
    const first = [2047]u32{@2047}
    const second = [3]u32{@3}
    const third = [1000]u32{@1000}
    const fourth = [523]u64{@523}
  body: |
    x := data[i]
    for k in 0..33 {
      at := 64*k + lid
      x = ((x*33+first[at])*33+second[at])*33 + third[at]
      x = x*33 + u32(fourth[at]) + u32(fourth[at]>>32)
    }
    out[i] = x

- name: boundary/limit.many-loads
  costly: true
  declarations: |
    readonly quads []vec4u32
    private own [1024]u32
  body: |
    x := data[i]
    own[x&1023] = i
    for round in 0..2 {
      unroll for k in 0..258 { x = x*33 + quads[i+k].y }
      for k in round..lid&3 { x += own[data[i]&1023] + k }
    }
    out[i] = x + u32(wide[x&511])

- name: boundary/limit.branches-in-loop
  body: |
    x := data[i]
    for round in 0..3 {
      unroll for k in 0..32 {
        if data[i+k+round]&63 == k { break }
        if x&2 != 0 { x = x*33 + k }
        x++
      }
      if x&31 == 0 { return }
      tile[lid] = x
      barrier
      x += tile[lid^5]
      barrier
    }
    out[i] = x
