# Ordinary programs whose size stalls a compiler, or passes a language's guaranteed limits.
# @N in a declaration stands for N words of noise.

- name: boundary/limit.long-table
  costly: true
  declarations: |
    const long = [2100]u32{@2100}
    const short = [5]u32{@5}
  body: |
    x := data[i]
    unroll for r in 0..6 { x = x*33 + long[x>>9&4095] }
    for k in 0..34 { x = (x*33+long[64*k+lid])*33 + short[k] }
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
