# What a CPU runs under masks, a gang of invocations at a time, and the edges that its fast body leaves out.

- name: engine/gang-division-is-exact
  body: |
    // Multiples of the divisor, and their neighbours, are where a rounded quotient would show.
    b := select(i < 256, i >> 2, data[i] >> (i & 31))
    a := select(i&2 == 0, data[i+1], 0xFFFFFFFF)
    a = a - select(i&4 == 0, 0, a % b) - i&1
    out[4*i], out[4*i+1] = a / b, a % b
    out[4*i+2], out[4*i+3] = u32(i32(a) / -i32(b)), u32(i32(a) % i32(b))
  dispatches: [{groups: [16], lengths: {data: 1025, out: 4096}}]

- name: engine/gang-division-at-the-ends
  body: |
    out[i] = data[i&3] / data[4+i>>2&3]
    more[i] = u32(i32(data[i&3]) / i32(data[4+i>>2&3]))
  dispatches:
    - given: {data: [0xFFFFFFFF, 0x80000000, 0xFFFFFFFE, 7, 0, 1, 2, 0xFFFFFFFF]}
      want:
        out: [0, 0, 0, 0, 0xFFFFFFFF, 0x80000000, 0xFFFFFFFE, 7, 0x7FFFFFFF, 0x40000000, 0x7FFFFFFF, 3, 1, 0, 0, 0]
        more: [0, 0, 0, 0, 0xFFFFFFFF, 0x80000000, 0xFFFFFFFE, 7, 0, 0xC0000000, 0xFFFFFFFF, 3, 1, 0x80000000, 2, 0xFFFFFFF9]

- name: engine/gang-stragglers-finish
  body: |
    // The first few invocations go on long after the others.
    n, steps := select(lid < 3, 27, lid&7+1), 0
    while n != 1 {
      n = select(n&1, 3*n + 1, n / 2)
      steps++
    }
    out[i] = steps
  dispatches: [{want: {out: [111, 111, 111, 2, 5, 8, 16, 3, 0, 1, 7]}}]

- name: engine/gang-stores-as-it-leaves
  body: |
    n, d := 2*i + 3, 3
    while d*d <= n {
      if n%d == 0 {
        out[i] = d
        return
      }
      d += 2
    }
    out[i] = n
  dispatches: [{groups: [4], lengths: {out: 250}, want: {out: [3, 5, 7, 3, 11, 13, 3, 17, 19, 3, 23, 5]}}]

- name: engine/gang-counters-stay-in-bounds
  body: |
    // A lane that has finished must not load past the last element, where its counter has gone.
    sum := i
    for k in lid..64 {
      sum = (sum ^ sum>>7)*31 + data[k]
    }
    out[i] = sum
  dispatches: [{lengths: {data: 64}}, {lengths: {data: 40}}, {lengths: {data: 0}}]

- name: engine/gang-proofs-stay-under-their-branch
  body: |
    at, by, sum := data[i], data[i+1]&3, i
    if at < len(cells) && by != 0 {
      sum += cells[at] / by
    }
    if lid >= 5 {
      sum += tile[lid-5] % (lid - 4)
    }
    out[i] = sum

- name: engine/gang-stores-merge
  body: |
    out[i] += data[i] >> 1
    if out[i]&1 == 0 {
      out[i] = out[i] * 3
    } else if out[i]&2 == 0 {
      out[i] ^= 0xFF
    }
    if data[i]&4 == 0 {
      more[i] = out[i]
    } else if data[i]&8 == 0 {
      more[i] = 7
    }
    if data[i]&16 == 0 {
      atomic_add(cells[1], data[i])
    }
  dispatches: [{groups: [2], lengths: {data: 128, out: 100, more: 127}}]

- name: engine/joined-workgroups-meet-edges
  size: [8, 2]
  body: |
    // Rows of 67 workgroups leave part of a joined one at each end. The picture is narrower still.
    x, y, width := i32(i), invocation_id.y, len(data)/4
    if i >= width {
      return
    }
    sum := data[y*width+(i+width-1)%width] + 3*data[y*width+u32(clamp(x+1, 0, i32(width)-1))]
    if x-2 >= 0 && y != 0 {
      sum += 5 * data[(y-1)*width+i-2]
    }
    out[y*width+i] = sum
  dispatches: [{groups: [67, 4], lengths: {data: 2120, out: 4240}}, {groups: [3, 1], lengths: {data: 80, out: 40}}]

- name: engine/rows-and-columns-from-one-id
  body: |
    width := data[0]
    x, y := i%width, i/width
    out[i] = data[y] + data[(y+1)*width+(x+1)%width] + data[(i-1)&255]
  dispatches:
    - {groups: [8], given: {data: [200, 1, 2, 3]}, lengths: {out: 512}}
    - {groups: [2], given: {data: [3, 1, 2, 3, 4, 5, 6, 7, 8]}, lengths: {out: 128}}
    - {groups: [2], given: {data: [0, 9]}, lengths: {out: 128}}
