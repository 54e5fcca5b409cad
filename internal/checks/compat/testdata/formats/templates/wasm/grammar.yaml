# The part of WebAssembly 2.0, and of its threads proposal, that the target uses.
# docs/instruction-rows.md describes the keys.
instructions:
  module: 0x00 0x61 0x73 0x6D 1 0 0 0
  list: counted
  types: 1 sized
  imports: 2 sized
  functions: 3 sized
  exports: 7 sized
  segment_count: 12 sized
  bodies: 10 sized
  segments: 11 sized
  signature: 0x60 group
  import_function: string string 0 unsigned
  import_memory: string string 2 0 unsigned
  export_function: string 0 unsigned
  number: unsigned
  body: frame
  segment_name: symbol
  passive_segment: 1 sized
  data.i32: bits32
  data.i64: bits64

  i32: 0x7F
  i64: 0x7E
  f32: 0x7D
  f64: 0x7C
  v128: 0x7B

  # No block takes or gives a value, which 0x40 says.
  block: 0x02 0x40 block
  loop: 0x03 0x40 loop
  if: 0x04 0x40 branch
  else: 0x05
  end: 0x0B end
  end_body: 0x0B
  br: 0x0C label
  br_if: 0x0D label
  call: 0x10 unsigned
  drop: 0x1A
  select: 0x1B
  local.get: 0x20 register
  local.set: 0x21 register

  # An access has the logarithm of its alignment, and then its offset.
  i32.load: 0x28 2 unsigned
  i64.load: 0x29 3 unsigned
  i32.load8_u: 0x2D 0 unsigned
  i32.load16_u: 0x2F 1 unsigned
  i32.store: 0x36 2 unsigned
  i64.store: 0x37 3 unsigned
  i32.store8: 0x3A 0 unsigned
  i32.store16: 0x3B 1 unsigned
  memory.init: 0xFC 8 index 0

  i32.const: 0x41 signed32
  i64.const: 0x42 signed64
  f64.const: 0x44 bits64

  i32.eqz: 0x45
  i32.eq: 0x46
  i32.ne: 0x47
  i32.lt_s: 0x48
  i32.lt_u: 0x49
  i32.gt_s: 0x4A
  i32.gt_u: 0x4B
  i32.le_s: 0x4C
  i32.le_u: 0x4D
  i32.ge_s: 0x4E
  i32.ge_u: 0x4F
  i64.eqz: 0x50
  i64.eq: 0x51
  i64.ne: 0x52
  i64.lt_s: 0x53
  i64.lt_u: 0x54
  i64.gt_s: 0x55
  i64.gt_u: 0x56
  i64.le_s: 0x57
  i64.le_u: 0x58
  i64.ge_s: 0x59
  i64.ge_u: 0x5A
  f32.eq: 0x5B
  f32.ne: 0x5C
  f32.lt: 0x5D
  f32.gt: 0x5E
  f32.le: 0x5F
  f32.ge: 0x60
  f64.lt: 0x63
  f64.gt: 0x64

  i32.clz: 0x67
  i32.ctz: 0x68
  i32.popcnt: 0x69
  i32.add: 0x6A
  i32.sub: 0x6B
  i32.mul: 0x6C
  i32.div_s: 0x6D
  i32.div_u: 0x6E
  i32.rem_s: 0x6F
  i32.rem_u: 0x70
  i32.and: 0x71
  i32.or: 0x72
  i32.xor: 0x73
  i32.shl: 0x74
  i32.shr_s: 0x75
  i32.shr_u: 0x76
  i32.rotl: 0x77
  i32.rotr: 0x78
  i64.clz: 0x79
  i64.ctz: 0x7A
  i64.popcnt: 0x7B
  i64.add: 0x7C
  i64.sub: 0x7D
  i64.mul: 0x7E
  i64.div_u: 0x80
  i64.rem_u: 0x82
  i64.and: 0x83
  i64.or: 0x84
  i64.xor: 0x85
  i64.shl: 0x86
  i64.shr_s: 0x87
  i64.shr_u: 0x88
  i64.rotl: 0x89
  i64.rotr: 0x8A
  f32.abs: 0x8B
  f32.neg: 0x8C
  f32.ceil: 0x8D
  f32.floor: 0x8E
  f32.trunc: 0x8F
  f32.nearest: 0x90
  f32.sqrt: 0x91
  f32.add: 0x92
  f32.sub: 0x93
  f32.mul: 0x94
  f32.div: 0x95
  f32.min: 0x96
  f32.max: 0x97
  f64.add: 0xA0
  f64.sub: 0xA1
  f64.mul: 0xA2

  i32.wrap_i64: 0xA7
  i64.extend_i32_s: 0xAC
  i64.extend_i32_u: 0xAD
  f32.convert_i32_s: 0xB2
  f32.convert_i32_u: 0xB3
  f32.convert_i64_u: 0xB5
  f32.demote_f64: 0xB6
  f64.promote_f32: 0xBB
  i32.reinterpret_f32: 0xBC
  i64.reinterpret_f64: 0xBD
  f32.reinterpret_i32: 0xBE
  f64.reinterpret_i64: 0xBF
  i32.trunc_sat_f32_s: 0xFC 0
  i32.trunc_sat_f32_u: 0xFC 1
  i64.trunc_sat_f32_u: 0xFC 5

  v128.load: 0xFD 0 4 unsigned
  v128.store: 0xFD 11 4 unsigned
  v128.load64_zero: 0xFD 93 3 unsigned
  v128.store64_low: 0xFD 91 3 unsigned 0
  i32x4.splat: 0xFD 17
  i32x4.extract_lane: 0xFD 27 unsigned
  i32x4.replace_lane: 0xFD 28 unsigned

  i32.atomic.rmw.add: 0xFE 0x1E 2 unsigned
  i32.atomic.rmw.and: 0xFE 0x2C 2 unsigned
  i32.atomic.rmw.or: 0xFE 0x33 2 unsigned
  i32.atomic.rmw.xor: 0xFE 0x3A 2 unsigned
  i32.atomic.rmw.xchg: 0xFE 0x41 2 unsigned
  i32.atomic.rmw.cmpxchg: 0xFE 0x48 2 unsigned

get: local.get
