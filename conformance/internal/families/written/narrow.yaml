# Narrow elements beside their neighbours, and dot products in sums.

# A store of a whole word, with no atomic, would lose another invocation's byte.
- name: engine/neighbouring-bytes
  bare: true
  size: [128]
  declarations: |
    readwrite small []u8
    readwrite halves []i16
    workgroup shared_bytes [127]u8
    workgroup shared_halves [127]i16
  body: |
    i, lid := invocation_id.x, local_id.x
    // Neighbours in the buffers belong to other workgroups.
    place := lid*num_workgroups.x + workgroup_id.x
    shared_bytes[lid] = i*7 + 1
    shared_halves[lid] = -300 * i32(i+1)
    barrier
    small[place] = shared_bytes[lid^1] + small[place]
    halves[place] = shared_halves[lid^3] ^ halves[place]
  dispatches:
    - {groups: [8], lengths: {small: 1024, halves: 1024}}
    - {groups: [8], lengths: {small: 1001, halves: 1001}}
    - {groups: [2], lengths: {small: 5, halves: 3}}
    - {groups: [2], lengths: {small: 3, halves: 1}}
    - {groups: [2], lengths: {small: 1, halves: 0}}
    - {groups: [2], lengths: {small: 0, halves: 5}}

- name: adversarial/narrow-stores-across-barriers
  bare: true
  declarations: readwrite small []u8
  body: |
    i := local_id.x
    small[i] = i + 0x1F0
    for round in 1..4 {
      barrier
      other := small[i^round]
      barrier
      small[i] = other*3 + round
    }
  dispatches: [{lengths: {small: 64}}, {lengths: {small: 61}}]

- name: adversarial/sums-of-dots
  body: |
    a, b := data[i], more[i]
    unsigned := dot_bytes(a, b) + more[i+1] + dot_bytes(b, 0x01FF807F)
    signed := dot_bytes(i32(a), i32(b)) + i32(data[i+1]) + dot_bytes(-3, i32(a))
    out[i] = unsigned + 7
    cells[i] = u32(signed) + dot_bytes(a, a) + u32(dot_bytes(i32(b), i32(b))+5)
  dispatches:
    - {}
    - {given: {data: [0xFF020304, 10], more: [0x02010180, 20]}, want: {out: [17695], cells: [80934]}}
