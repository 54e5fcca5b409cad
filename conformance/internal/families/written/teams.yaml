# Teams and UniformLoad. Each `want` is worked out from the spec's words.

- name: parity/TeamShuffle
  body: |
    out[i] = team_shuffle(100 + i, lid + 1)
    more[i] = team_shuffle(data[i], data[i^7]) ^ team_shuffle(data[i], 31)*3 ^ team_shuffle(i, 0xFFFFFFE2)*5 ^ team_shuffle(7, lid)
  dispatches:
    - groups: [3]
      want:
        out: [101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124,
          125, 126, 127, 128, 129, 130, 131, 100, 133, 134]

- name: parity/TeamBallot
  body: |
    out[i] = team_ballot(lid%3 == 0)
    more[i] = team_ballot(data[i]&6) ^ team_ballot(flags[i])*3 ^ team_ballot(true)*5 ^ team_ballot(0)
  dispatches:
    - groups: [3]
      want:
        out: [0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249,
          0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249,
          0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249,
          0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x49249249, 0x92492492]

- name: engine/team.types
  declarations: |
    readwrite quads []vec4u32
    readwrite reals []vec2f32
    readwrite longs []i64
  body: |
    if data[i]%7 == 0 { return }
    from := data[i] >> 9
    truths[i] = team_shuffle(flags[i], from)
    signed[i] = team_shuffle(i32(data[i]), from) >> 3
    wide[i] = team_shuffle(u64(data[i], i), from)
    longs[i] = team_shuffle(i64(i32(data[i])), from) >> 7
    quads[i] = team_shuffle(vec4u32(i, data[i], 7, ^i), from)
    reals[i] = team_shuffle(vec2f32(f32_from_bits(data[i] | 0x7F000000), -f32(lid&1)), from)
  dispatches: [{groups: [2]}]

# Lanes 0 and 2 have returned before the first exchange, and lane 3 before the second.
- name: engine/team.returned
  body: |
    if lid == 0 || lid == 2 { return }
    out[i] = team_shuffle(10 + lid, lid - 1)
    more[i] = team_ballot(true)
    if lid == 3 { return }
    cells[i] = team_shuffle(20 + lid, lid - 1) + team_ballot(lid < 6)
  dispatches:
    - given: {out: [9, 9, 9, 9, 9], more: [9, 9], cells: [9, 9, 9, 9, 9, 9]}
      want: {out: [9, 0, 9, 0, 13], more: [9, 0xFFFFFFFA], cells: [9, 50, 9, 9, 50, 74]}
    - groups: [2]

# A whole team returns, and then lanes leave one by one while the others go on exchanging.
- name: engine/team.returns-in-loop
  size: [96]
  body: |
    if lid>>5 == workgroup_id.x { return }
    x := data[i]
    for round in 0..len(data) {
      x += team_shuffle(x, x>>7) + team_ballot(x&16)
      out[i] = x
      if x%61 == 0 || round == 70+lid { return }
      x ^= team_ballot(true)
    }
  dispatches: [{groups: [2]}, {lengths: {data: 5}}]

- name: engine/team.ends-with-its-invocations
  body: |
    for round in 0..0xFFFFFFFF {
      out[i] += team_ballot(lid&1 == round&1)
      if round == lid>>2 { return }
    }

- name: engine/team.rows
  size: [8, 6, 2]
  body: |
    at := workgroup_id.x*96 + local_id.x + 8*local_id.y + 48*local_id.z
    out[at] = team_shuffle(local_id.x + 10*local_id.y + 100*local_id.z, 29 - at)
    more[at] = team_ballot(local_id.y == 1) + invocation_id.y
  dispatches: [{groups: [2], want: {out: [35, 34, 33, 32, 31, 30, 27], more: [0xFF00]}}]

- name: engine/team.odd-rows
  size: [3, 1, 32]
  body: |
    at := local_id.x + 3*local_id.z
    if at%5 == 4 { return }
    out[at] = team_shuffle(local_id.x + 10*local_id.z, at + 3) + team_ballot(local_id.x == 2)<<12

- name: engine/team.one
  size: [1, 32]
  body: out[local_id.y] = team_shuffle(local_id.y, ^local_id.y) + team_ballot(local_id.y < 3)
  dispatches: [{want: {out: [38, 37]}}]

- name: engine/team.under-uniform-control
  body: |
    x := data[i]
    for round in 0..workgroup_id.x + 2 {
      if (round+workgroup_id.x)&1 == 0 {
        x += team_shuffle(x, lid^round+1)
      } else {
        x ^= team_ballot(x&4)
        if round == 2 { break }
      }
      if x&1 == 1 {
        for k in 0..x>>29 { x = x*5 + k }
      }
    }
    if team_ballot(x&8)>>lid&1 == 1 { x++ }
    out[team_shuffle(i, lid^9)] = x
  dispatches: [{groups: [4]}]

# Each operand is evaluated once and in order, also where the result is unused.
- name: engine/team.operands
  body: |
    cells[i] = 1
    out[i] = team_shuffle(atomic_add(cells[i], lid), atomic_add(cells[i], 5))
    _ = team_shuffle(atomic_add(cells[i], 100), 0)
    _ = team_ballot(atomic_add(cells[i], 1000))
    more[i] = team_shuffle(team_shuffle(data[i], lid+1), team_ballot(data[i]&1))
  dispatches: [{want: {out: [1, 1], cells: [1106, 1107]}}]

# A scan of the workgroup, and the ranks of a radix sort, beside barriers.
- name: engine/team.scan-and-rank
  size: [256]
  body: |
    lane := lid & 31
    sum := data[i]
    unroll for step in 0..5 {
      sum += select(lane >= 1<<step, team_shuffle(sum, lane - 1<<step), 0)
    }
    if lane == 31 { tile[lid>>5] = sum }
    barrier
    for earlier in 0..lid>>5 { sum += tile[earlier] }
    out[i] = sum
    alike := 0xFFFFFFFF
    unroll for bit in 0..4 {
      set := data[i]>>bit&1 == 1
      votes := team_ballot(set)
      alike &= select(set, votes, ^votes)
    }
    more[i] = popcount(alike & (1<<lane - 1))
  dispatches: [{}, {given: {data: [1, 2, 17, 4, 1]}, want: {out: [1, 3, 20, 24, 25, 25], more: [0, 0, 1, 0, 2, 0, 1]}}]

# The room for teams and for a Return leaves this much of the 32 KiB.
- name: boundary/limit.workgroup-memory.teams
  size: [256]
  declarations: workgroup most [7928]u32
  body: |
    most[7927-lid] = data[i]
    barrier
    for round in 0..3 {
      if data[i]%11 == round { return }
      out[i] += team_shuffle(most[7672+lid], round) + team_ballot(most[7700+lid]&1)
    }

- name: boundary/limit.invocations.teams
  size: [32, 32]
  body: |
    at := local_id.x + 32*local_id.y
    out[at] = team_shuffle(at, local_id.y) + team_ballot(local_id.x == local_id.y)
  dispatches: [{lengths: {out: 1024}, want: {out: [1, 1]}}]

# No other barrier orders these accesses.
- name: parity/UniformLoad
  body: |
    tile[lid] = 1000 + i
    cells[i] = lid
    first := uniform_load(tile[63-workgroup_id.x])
    tile[63-lid] = cells[i^63]
    out[i] = first
    more[i] = uniform_load(tile[5]) + uniform_load(tile[64+workgroup_id.x]) + uniform_load(tile[0xFFFFFFFF])
  dispatches: [{groups: [3], want: {out: [1063, 1063], more: [5, 5]}}]

- name: engine/uniform-load.loop
  body: |
    if lid == 0 { tile[0] = data[workgroup_id.x] >> 20 }
    steps := 0
    while uniform_load(tile[0]) > 1 {
      if lid == steps&63 { tile[0] = tile[0]*2/3 }
      steps++
    }
    for k in 0..uniform_load(tile[uniform_load(tile[0])&0]) + steps {
      tile[lid] += k
      barrier
      out[i] += tile[63-lid]
      barrier
    }
    more[i] = steps
  dispatches: [{groups: [3]}, {given: {data: [0x00900000]}, want: {more: [4]}}]

# Invocations take jobs from a counter until it says stop, and some return meanwhile.
- name: engine/uniform-load.atomic
  declarations: workgroup taken [2]u32
  body: |
    while uniform_load(taken[1]) < 300 {
      atomic_add(taken[1], 1 + lid&1)
      out[i] += 1
      if data[i]%5 == out[i]%5 && lid != 40 { return }
    }
    more[i] = uniform_load(taken[1])
  dispatches: [{groups: [2]}]

- name: engine/uniform-load.ends-with-its-invocations
  body: |
    while uniform_load(tile[0]) == 0 {
      out[i] += 1
      if out[i]%7 == lid%7 { return }
    }

- name: engine/uniform-load.types
  declarations: |
    workgroup quads [3]vec4u32
    workgroup longs [3]u64
    workgroup reals [3]f32
    workgroup marks [3]bool
    workgroup bytes [7]i8
    workgroup halves [3]f16
  body: |
    quads[lid] = vec4u32(data[i], 1, 2, lid+2)
    longs[lid] = u64(data[i], lid+1)
    reals[lid] = f32(lid) + 1.5
    marks[lid] = bool(lid != 1)
    bytes[lid] = i32(lid) - 3
    halves[lid] = f32(lid) + 2.25
    at := workgroup_id.x
    q, l := uniform_load(quads[at]), uniform_load(longs[at])
    count := q.w + u32(l>>32) + u32(uniform_load(reals[at])*2) + u32(uniform_load(marks[at]))
    for _k in 0..count + u32(uniform_load(bytes[at*3])+3) + u32(uniform_load(halves[at])) {
      barrier
      out[i] += 1
    }
    more[i] = q.x + u32(l)
  dispatches: [{groups: [4]}, {given: {out: [0]}, want: {out: [9]}}]

- name: engine/uniform-load.alone
  size: [1]
  body: |
    while uniform_load(tile[1]) < 5 { tile[1] += 2 }
    out[0] = tile[1]
  dispatches: [{want: {out: [6]}}]

# Only the ballot makes the first loop's count uniform, and its result is unused.
- name: engine/team.unused
  body: |
    count := 0
    for round in 0..workgroup_id.x + 2 {
      if lid%5 == round { return }
      _ = team_ballot(lid&1)
      count++
    }
    for round in 0..count { out[i] += team_shuffle(i, lid+round) }
  dispatches: [{groups: [2]}]

- name: engine/team.structs
  declarations: |
    type Pair struct {
      key u64
      weights [2]f32
    }
    workgroup pairs [3]Pair
  body: |
    got := team_shuffle(Pair{u64(i, data[i]), [2]f32{f32(lid), 0.5}}, lid + 2)
    pairs[lid] = got
    first := uniform_load(pairs[workgroup_id.x])
    out[i] = u32(first.key) + u32(uniform_load(pairs[1].weights[0])*10 + first.weights[1]*200)
    more[i] = u32(got.key >> 32)
  dispatches: [{groups: [4], want: {out: [132]}}]
