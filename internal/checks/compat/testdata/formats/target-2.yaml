name: wasm
edition: 2
claims: "1.2"
description: WebAssembly, run in this process on all cores with nothing installed
model: wasm
format: bytes
grammar: wasm/grammar.yaml
extension: .wasm
entry: iso_main
abi: 2
slots: dense
scratch: [Workgroup, Private, Constant]
nesting: 200
# An engine never loads a value twice.
passes: [unwrap-whiles, unroll-loops, version-workgroups, zero-workgroup, zero-private, invocation-loops, version-loops,
  hoist-invariants, repeat-bodies, poll-stop, share-addresses, reduce-strength]
options: [lockstep, metered-polls]
module: wasm/module.wat
files: [wasm/run.mjs, wasm/serve.mjs, wasm/chromium.mjs]
run: {name: wazero, runner: wazero}
opinions:
  - {name: node, runner: command, abi: 2, command: [node, $dir/serve.mjs]}
  - {name: chromium, runner: command, abi: 2, command: [node, $dir/serve.mjs, chromium], optional: true}

# `shift` is the logarithm of an element's size. No element is a Bool or an F32.
types:
  U32: {name: i32, load: i32.load, store: i32.store, shift: "2"}
  Bool: {name: i32, load: i32.load, store: i32.store, shift: "2"}
  U64: {name: i64, load: i64.load, store: i64.store, shift: "3"}
  F32: {name: f32, load: i32.load, store: i32.store, shift: "2"}
  Vec2U32: {name: v128, load: v128.load64_zero, store: v128.store64_low, shift: "3"}
  Vec4U32: {name: v128, load: v128.load, store: v128.store, shift: "4"}
  U8: {name: i32, load: i32.load8_u, store: i32.store8, shift: "0"}
  U16: {name: i32, load: i32.load16_u, store: i32.store16, shift: "1"}
declare: .local $type $r
define: $value local.set $r
elements: {each: "data.${type} $n", separator: " "}

declarations:
  addresses:
    ReadOnly Uniform ReadWrite AtomicReadWrite: |
      .local i32 $buffer
      i32.const $position i32.const 2 i32.shl iso_buffers i32.add i32.load 0 local.set $buffer
    Workgroup AtomicWorkgroup Private: |
      .local i32 $buffer
      iso_scratch i32.const $offset i32.add local.set $buffer
    # Kernels share one memory, so a table has no place of its own in it.
    Constant: |
      .local i32 $buffer
      iso_scratch i32.const $offset i32.add local.set $buffer
      $buffer i32.const 0 i32.const $bytes memory.init $buffer
  segment_names:
    Constant: segment_name $buffer
  segments:
    Constant: passive_segment { $values }

statements:
  Let: $value local.set $r
  Assign: $value local.set $variable
  Store:
    bare: $index i32.const ${type.shift} i32.shl $buffer i32.add $value ${type.store} 0
  If:
    Then: |
      $cond if
        $then
      end
    ThenElse: |
      $cond if
        $then
      else
        $otherwise
      end
  # With the test at the end, a pass takes one jump. wazero joins a comparison with an if, but not with a br_if.
  Loop: |
    $from local.set $r
    block iso_exit$id $r $to i32.lt_u if
      loop iso_again$id
        $body
        $r i32.const 1 i32.add local.set $r
        $r $to i32.lt_u if br iso_again$id end
      end
    end end
  Return: br iso_workgroup
  Break: br iso_exit$loop

expressions:
  LitU32: i32.const ${n.literal}
  LitBool: {"False": i32.const 0, "True": i32.const 1}
  LitU64: i64.const ${n.literal}
  Var: $variable
  Load:
    bare: $index i32.const ${type.shift} i32.shl $buffer i32.add ${type.load} 0
    # Out of bounds, it reads the four zero words at the start of the parameter block.
    emit: $index i32.const ${type.shift} i32.shl $buffer i32.add iso_params $index $length i32.lt_u select ${type.load} 0
  BufLen: iso_params i32.load ${n.bytes}
  WorkgroupId: iso_${n.letter}
  NumWorkgroups: iso_params i32.load ${n.bytes}
  Select: $a $b $cond select

operators:
  Add:
    U32 U64 F32: $a $b ${type}.add
  Sub:
    U32 U64 F32: $a $b ${type}.sub
  Mul:
    U32 U64 F32: $a $b ${type}.mul
  # Division traps on 0, and the signed one on MIN / -1.
  Div:
    U32 U64:
      emit: ${type}.const 0 $a ${type}.const 1 $b $b ${type}.eqz select ${type}.div_u $b ${type}.eqz select
      bare: $a $b ${type}.div_u
    I32:
      emit: |
        $b i32.eqz if
          i32.const 0 local.set $r
        else $b i32.const 0xFFFFFFFF i32.eq if
          i32.const 0 $a i32.sub local.set $r
        else
          $a $b i32.div_s local.set $r
        end end
      bare: $a $b i32.div_s
    F32: $a $b f32.div
  Mod:
    U32 U64: {emit: "$a ${type}.const 1 $b $b ${type}.eqz select ${type}.rem_u", bare: "$a $b ${type}.rem_u"}
    I32: {emit: $a $b i32.const 1 $b select i32.rem_s, bare: $a $b i32.rem_s}
  # wazero 1.12 compares an `and` with 0 by the flags of the `and` itself, which are right only for equality:
  # it takes `0 < a & b` for false. The `or` hides the `and` from it, here and in And and Both.
  BitAnd: $a $b ${type}.and ${type}.const 0 ${type}.or
  BitOr: $a $b ${type}.or
  BitXor: $a $b ${type}.xor
  # Shifts and rotations mask their counts.
  Shl:
    U32: $a $b i32.shl
    U64: $a $b i64.extend_i32_u i64.shl
  Shr:
    U32: $a $b i32.shr_u
    I32: $a $b i32.shr_s
    U64: $a $b i64.extend_i32_u i64.shr_u
  Eq:
    U32 U64 F32: $a $b ${a.name}.eq
  Ne:
    U32 U64 F32: $a $b ${a.name}.ne
  Lt:
    U32 U64: $a $b ${a.name}.lt_u
    I32 I64: $a $b ${a.name}.lt_s
    F32: $a $b f32.lt
  Gt:
    U32 U64: $a $b ${a.name}.gt_u
    I32 I64: $a $b ${a.name}.gt_s
    F32: $a $b f32.gt
  Le:
    U32 U64: $a $b ${a.name}.le_u
    I32 I64: $a $b ${a.name}.le_s
    F32: $a $b f32.le
  Ge:
    U32 U64: $a $b ${a.name}.ge_u
    I32 I64: $a $b ${a.name}.ge_s
    F32: $a $b f32.ge
  And: $a i32.const 0 i32.ne $b i32.const 0 i32.ne i32.and i32.const 0 i32.or
  Or: $a $b i32.or i32.const 0 i32.ne
  # f32.min and f32.max give NaN for one NaN, and put -0 below 0, as the spec does.
  Min:
    U32 U64: $a $b $a $b ${type}.lt_u select
    I32: $a $b $a $b i32.lt_s select
    F32: $a $b f32.min
  Max:
    U32 U64: $a $b $a $b ${type}.gt_u select
    I32: $a $b $a $b i32.gt_s select
    F32: $a $b f32.max
  RotateLeft:
    U32: $a $b i32.rotl
    U64: $a $b i64.extend_i32_u i64.rotl
  RotateRight:
    U32: $a $b i32.rotr
    U64: $a $b i64.extend_i32_u i64.rotr
  MulHigh:
    U32: $a i64.extend_i32_u $b i64.extend_i32_u i64.mul i64.const 32 i64.shr_u i32.wrap_i64
    U64: {by: expansion}
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate:
    U32 U64: ${type}.const 0 $a ${type}.sub
    F32: $a f32.neg
  BitNot:
    U32: $a i32.const 0xFFFFFFFF i32.xor
    U64: $a i64.const 0xFFFFFFFFFFFFFFFF i64.xor
  LogicalNot: $a i32.eqz
  Popcount:
    U32: $a i32.popcnt
    U64: $a i64.popcnt i32.wrap_i64
  Clz:
    U32: $a i32.clz
    U64: $a i64.clz i32.wrap_i64
  Ctz:
    U32: $a i32.ctz
    U64: $a i64.ctz i32.wrap_i64
  ReverseBits: {by: expansion}
  Abs:
    F32: $a f32.abs
  Sqrt:
    F32: $a f32.sqrt
  Floor:
    F32: $a f32.floor
  Ceil:
    F32: $a f32.ceil
  Trunc:
    F32: $a f32.trunc
  RoundEven:
    F32: $a f32.nearest
  # No instruction fuses. The product is exact in an f64, and rounding the sum twice can only go wrong
  # when it lands on a tie, whose last 28 digits are 0. An inexact sum then moves to its odd neighbour.
  Fma:
    F32: |
      .local f64 iso_product$id iso_addend$id iso_sum$id iso_part$id iso_lost$id
      $a f64.promote_f32 $b f64.promote_f32 f64.mul local.set iso_product$id
      $c f64.promote_f32 local.set iso_addend$id
      iso_product$id iso_addend$id f64.add local.set iso_sum$id
      iso_sum$id i64.reinterpret_f64 i32.wrap_i64 i32.const 0xFFFFFFF i32.and i32.eqz if
        iso_sum$id iso_product$id f64.sub local.set iso_part$id
        iso_product$id iso_sum$id iso_part$id f64.sub f64.sub iso_addend$id iso_part$id f64.sub f64.add local.set iso_lost$id
        iso_lost$id f64.const 0 f64.lt iso_lost$id f64.const 0 f64.gt i32.or if
          iso_sum$id i64.reinterpret_f64
          iso_sum$id i64.reinterpret_f64 iso_lost$id i64.reinterpret_f64 i64.xor i64.const 63 i64.shr_u
          i64.sub i64.const 1 i64.or f64.reinterpret_i64 local.set iso_sum$id
        end
      end
      iso_sum$id f32.demote_f64 local.set $r

casts:
  U32:
    Bool: $a i32.const 0 i32.ne
    U64: $a i64.extend_i32_u
    F32: $a f32.convert_i32_u
    other: {by: expansion}
  I32:
    U64: $a i64.extend_i32_s
    F32: $a f32.convert_i32_s
    other: {by: expansion}
  Bool: {U32: $a, other: {by: expansion}}
  U64:
    U32: $a i32.wrap_i64
    F32: $a f32.convert_i64_u
    other: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}
  # These saturate, and give 0 for NaN.
  F32:
    U32: $a i32.trunc_sat_f32_u
    I32: $a i32.trunc_sat_f32_s
    U64: $a i64.trunc_sat_f32_u

# One thread runs a whole workgroup, so atomics on workgroup memory are plain arithmetic.
atomics:
  Add:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $value i32.atomic.rmw.add 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $r $value i32.add i32.store 0
  Or:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $value i32.atomic.rmw.or 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $r $value i32.or i32.store 0
  And:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $value i32.atomic.rmw.and 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $r $value i32.and i32.store 0
  Xor:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $value i32.atomic.rmw.xor 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $r $value i32.xor i32.store 0
  Min:
    ReadWrite:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        loop iso_again$id
          iso_at$id i32.load 0 local.set $r
          $value $r i32.lt_u if
            iso_at$id $r $value i32.atomic.rmw.cmpxchg 0 $r i32.ne br_if iso_again$id
          end
        end
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $value $r $value $r i32.lt_u select i32.store 0
  Max:
    ReadWrite:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        loop iso_again$id
          iso_at$id i32.load 0 local.set $r
          $value $r i32.gt_u if
            iso_at$id $r $value i32.atomic.rmw.cmpxchg 0 $r i32.ne br_if iso_again$id
          end
        end
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $value $r $value $r i32.gt_u select i32.store 0
  Exchange:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $value i32.atomic.rmw.xchg 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $value i32.store 0
  CompareExchange:
    ReadWrite: {bare: $index i32.const 2 i32.shl $buffer i32.add $expected $value i32.atomic.rmw.cmpxchg 0}
    Workgroup:
      bare: |
        .local i32 iso_at$id
        $index i32.const 2 i32.shl $buffer i32.add local.set iso_at$id
        iso_at$id i32.load 0 local.set $r
        iso_at$id $value $r $r $expected i32.eq select i32.store 0

lowered:
  Not: $a i32.eqz
  Both: $a $b i32.and i32.const 0 i32.or
  Either: $a $b i32.or
  Join: $b i64.extend_i32_u i64.const 32 i64.shl $a i64.extend_i32_u i64.or
  High: $a i64.const 32 i64.shr_u i32.wrap_i64
  Pack2: $a i32x4.splat $b i32x4.replace_lane 1
  Pack4: $a i32x4.splat $b i32x4.replace_lane 1 $c i32x4.replace_lane 2 $d i32x4.replace_lane 3
  Unpack: $a i32x4.extract_lane $n
  AsFloat: $a f32.reinterpret_i32
  AsBits: $a i32.reinterpret_f32
  Widen: $a
  Shorten: $a
  Forever: |
    block iso_exit$id
      loop iso_again$id
        $body
        br iso_again$id
      end
    end
  Stopped: call 0
  # wazero checks each access against the end of memory, unless it has checked a later one from the same address.
  Address: |
    $a $buffer i32.add local.set $r
    $r i32.load8_u $n drop
  LoadAt: $address ${type.load} $n
  StoreAt: $address $value ${type.store} $n
