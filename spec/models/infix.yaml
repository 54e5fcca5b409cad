# The operators on which C, Go and the shading languages agree. No target uses this model alone.
generic:
  u32 u64:
    +(T, T) T: a + b
    -(T, T) T: a - b
    "*(T, T) T": a * b
    /(T, T) T: {meaning: a / b, undefined: b == 0}
    "%(T, T) T": {meaning: a % b, undefined: b == 0}
    <(T, T) bool: a < b
    <=(T, T) bool: a <= b
    ">(T, T) bool": a > b
    ">=(T, T) bool": a >= b
  i32 i64:
    <(T, T) bool: slt(a, b)
    <=(T, T) bool: "!slt(b, a)"
    ">(T, T) bool": slt(b, a)
    ">=(T, T) bool": "!slt(a, b)"
  u32 u64 i32 i64:
    "&(T, T) T": a & b
    "|(T, T) T": a | b
    ^(T, T) T: a ^ b
    ==(T, T) bool: a == b
    "!=(T, T) bool": a != b
  # As in IEEE 754. A language that promises less gives these types no spelling, or says what they need.
  f32:
    +(T, T) T: fadd(a, b)
    -(T, T) T: fadd(a, b^sign)
    "*(T, T) T": fmul(a, b)
    /(T, T) T: fdiv(a, b)
    -(T) T: a ^ sign
    ==(T, T) bool: feq(a, b)
    "!=(T, T) bool": "!feq(a, b)"
    <(T, T) bool: flt(a, b)
    <=(T, T) bool: flt(a, b) || feq(a, b)
    ">(T, T) bool": flt(b, a)
    ">=(T, T) bool": flt(b, a) || feq(a, b)
  f64:
    +(T, T) T: dadd(a, b)
    -(T, T) T: dadd(a, b^sign)
    "*(T, T) T": dmul(a, b)
    -(T) T: a ^ sign
    ==(T, T) bool: deq(a, b)
    "!=(T, T) bool": "!deq(a, b)"
    <(T, T) bool: dlt(a, b)
    <=(T, T) bool: dlt(a, b) || deq(a, b)
    ">(T, T) bool": dlt(b, a)
    ">=(T, T) bool": dlt(b, a) || deq(a, b)
