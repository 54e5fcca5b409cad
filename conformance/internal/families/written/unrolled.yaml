# Loops that are unrolled so that a private array becomes variables.

- name: engine/private-array-indexed-by-counters
  size: [4]
  declarations: |
    private own [3]u32
    private mixed [3]u32
  body: |
    sum := i
    for k in 1..5 {
      next := sum + data[k]
      if next & 1 { own[k] = next } else { sum += atomic_add(cells[i], k) + 1 }
      mixed[k] = sum
      tile[lid] = sum
      barrier
      sum += tile[3-lid]
      barrier
    }
    for k in 0..4 { sum = sum*31 + own[k] }
    out[i] = sum + mixed[lid]
  dispatches: [{groups: [2]}]

- name: engine/private-array-in-nested-counters
  size: [4]
  declarations: private own [3]u32
  body: |
    for round in 0..data[0]&3 + 1 {
      for k in 0..4 {
        var fresh u32
        fresh += own[k] + round
        own[k] = fresh*3 + i + k
      }
    }
    out[i] = own[0] ^ own[1]<<8 ^ own[2]<<16
  dispatches: [{groups: [2]}]
