# yaml-language-server: $schema=../target.schema.json
name: c
claims: "1.2"
edition: 2
description: C11 for gcc and clang, run on all cores
model: c
extension: .c
entry: iso_main
abi: 2
keywords: [c/keywords.txt, c/library.txt]
slots: dense
# clang refuses brackets that are 256 deep.
nesting: 200
passes: [unwrap-whiles, unroll-loops, join-workgroups, version-workgroups, zero-workgroup, zero-private, invocation-loops,
  gangs, version-loops, pin-loads, poll-stop]
options: [wide-indexes, wide-offsets, lockstep, vector-loops]
module: c/module.c
# The floats come first, since gcc does not inline across their pragma.
helpers: [c/floats.c, c/helpers.c]
run:
  name: native
  runner: native
  build: [cc, -std=c11, -O3, -march=native, -mprefer-vector-width=512, -shared, -fPIC, -o, $output, $source]
opinions:
  - name: gcc
    runner: native
    build: [gcc, -std=c11, -Wall, -Wextra, -Werror, -O1, -shared, -fPIC, -o, $output, $source]
  - name: clang
    runner: native
    build: [clang, -std=c11, -Wall, -Wextra, -Werror, -O2, -march=native, -shared, -fPIC, -o, $output, $source]
  - name: sanitizers
    runner: command
    abi: 2
    build: [cc, -std=c11, "-fsanitize=address,undefined", -pthread, -DISOBYTE_ENTRY=$entry, -o, $output, $source, $dir/isobyte_runner.c]
    command: [$output]

types:
  U32: {name: u32, zero: 0u}
  Bool: {name: bool, zero: "false"}
  U64: {name: u64, zero: 0u}
  Vec2U32: {name: u32x2, zero: "(u32x2){0}"}
  Vec4U32: {name: u32x4, zero: "(u32x4){0}"}
  U8: {name: unsigned char, zero: 0u}
  U16: {name: unsigned short, zero: 0u}
define: const $type $r = $value;
discard: (void)$r;

declarations:
  globals:
    Constant: static const $type $buffer[$count] = {$values};
  members:
    Workgroup AtomicWorkgroup Private: _Alignas(64) $type $buffer[$count];
  parameters:
    ReadOnly Uniform: const $type *restrict $buffer,
    # As members of one struct, the arrays would seem to overlap once they are vectorized, and none would stay in registers.
    ReadWrite Workgroup AtomicWorkgroup Private: $type *restrict $buffer,
    AtomicReadWrite: $type *$buffer,
  arguments:
    ReadOnly Uniform ReadWrite AtomicReadWrite: iso_buffers[$position],
    Workgroup AtomicWorkgroup Private: iso_own->$buffer,
  locals:
    ReadOnly Uniform ReadWrite AtomicReadWrite Workgroup AtomicWorkgroup Private: (void)$buffer;

statements:
  Let: $type $r = $value;
  Assign: $variable = $value;
  Store:
    ReadWrite AtomicReadWrite Workgroup AtomicWorkgroup Private:
      emit: if ($index < $length) $buffer[$index] = $value;
      bare: $buffer[$index] = $value;
  If:
    Then: |
      if ($cond) {
        $then
      }
    ThenElse: |
      if ($cond) {
        $then
      } else {
        $otherwise
      }
  Loop: |
    for (u32 $r = $from; $r < $to; $r++) {
      $body
    }
  Return: return;
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  LitU64: (u64)${n.literal}u
  Var: $variable
  Load:
    ReadOnly Uniform ReadWrite AtomicReadWrite Constant Workgroup AtomicWorkgroup Private:
      emit: "$index < $length ? $buffer[$index] : ${type.zero}"
      bare: $buffer[$index]
  BufLen: iso_params[$n]
  WorkgroupId: iso_group.${n.letter}
  NumWorkgroups: iso_params[$n]
  # Compilers turn ?: into branches, which they may then fail to vectorize.
  Select:
    U32 U64: $b ^ (($a ^ $b) & (0u - ($type)$cond))
    Bool: ($cond & $a) | (!$cond & $b)

operators:
  Add:
    U32 U64: $a + $b
    F32: iso_bits(iso_float($a) + iso_float($b))
  Sub:
    U32 U64: $a - $b
    F32: iso_bits(iso_float($a) - iso_float($b))
  Mul:
    U32 U64: $a * $b
    F32: iso_rounded(iso_float($a) * iso_float($b), iso_zero)
  # The divisor is made safe first, so that a constant 0 draws no warning.
  Div:
    U32 U64: {emit: "$b == 0u ? 0u : $a / ($b + ($b == 0u))", bare: $a / $b}
    I32: {emit: "iso_div_i32($a, $b)", bare: (u32)((i32)$a / (i32)$b)}
    F32: iso_rounded(iso_float($a) / iso_float($b), iso_zero)
  Mod:
    U32 U64: {emit: $a % ($b + ($b == 0u)), bare: $a % $b}
    I32: {emit: "iso_mod_i32($a, $b)", bare: (u32)((i32)$a % (i32)$b)}
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
    U64: {emit: $a << ($b & 63u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: {emit: (u32)((i32)$a >> ($b & 31u)), bare: (u32)((i32)$a >> $b)}
    U64: {emit: $a >> ($b & 63u), bare: $a >> $b}
  Eq:
    U32 U64: $a == $b
    F32: iso_float($a) == iso_float($b)
  Ne:
    U32 U64: $a != $b
    F32: iso_float($a) != iso_float($b)
  Lt:
    U32 U64: $a < $b
    I32: (i32)$a < (i32)$b
    # clang 14 takes `x < 0 ? -0 : x` for a maximum that may give either zero, unless an operand is hidden.
    F32: iso_float($a) < iso_float($b ^ iso_zero)
  Gt:
    U32 U64: $a > $b
    I32: (i32)$a > (i32)$b
    F32: iso_float($a) > iso_float($b ^ iso_zero)
  Le:
    U32 U64: $a <= $b
    I32: (i32)$a <= (i32)$b
    F32: iso_float($a) <= iso_float($b ^ iso_zero)
  Ge:
    U32 U64: $a >= $b
    I32: (i32)$a >= (i32)$b
    F32: iso_float($a) >= iso_float($b ^ iso_zero)
  And: ($a != 0u) & ($b != 0u)
  Or: ($a | $b) != 0u
  Min:
    U32 U64: "$a < $b ? $a : $b"
    I32: "(i32)$a < (i32)$b ? $a : $b"
    F32: iso_min_f32(iso_float($a), iso_float($b))
  Max:
    U32 U64: "$a > $b ? $a : $b"
    I32: "(i32)$a > (i32)$b ? $a : $b"
    F32: iso_max_f32(iso_float($a), iso_float($b))
  RotateLeft:
    U32: $a << ($b & 31u) | $a >> ((0u - $b) & 31u)
    U64: $a << ($b & 63u) | $a >> ((0u - $b) & 63u)
  RotateRight:
    U32: $a >> ($b & 31u) | $a << ((0u - $b) & 31u)
    U64: $a >> ($b & 63u) | $a << ((0u - $b) & 63u)
  MulHigh:
    U32: (u32)((u64)$a * $b >> 32)
    U64: iso_mul_high64($a, $b)
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate:
    U32 U64: 0u - $a
    F32: iso_bits(-iso_float($a))
  BitNot: ~$a
  LogicalNot: $a == 0u
  Popcount:
    U32: iso_popcount32($a)
    U64: iso_popcount64($a)
  Clz:
    U32: iso_clz32($a)
    U64: iso_clz64($a)
  Ctz:
    U32: iso_ctz32($a)
    U64: iso_ctz64($a)
  ReverseBits: iso_reverse_bits($a)
  Bits:
    F32: iso_settled($a)
  Encode:
    F32: iso_settled($a)
  Abs:
    F32: iso_bits(__builtin_fabsf(iso_float($a)))
  Sqrt:
    F32: iso_bits(iso_sqrt(iso_float($a)))
  Fma:
    F32: iso_rounded(iso_fma(iso_float($a), iso_float($b), iso_float($c)), iso_zero)
  Floor:
    F32: iso_floor($a)
  Ceil:
    F32: iso_ceil($a)
  Trunc:
    F32: iso_trunc($a)
  RoundEven:
    F32: iso_round_even($a)

casts:
  U32:
    Bool: $a != 0u
    U64: (u64)$a
    F32: iso_bits((f32)$a)
    other: {by: expansion}
  I32:
    U64: (u64)(i64)(i32)$a
    F32: iso_bits((f32)(i32)$a)
    other: {by: expansion}
  Bool: {U32: (u32)$a, other: {by: expansion}}
  U64:
    U32: (u32)$a
    F32: iso_bits((f32)$a)
    other: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}
  F32:
    U32: iso_to_u32($a)
    I32: iso_to_i32($a)
    U64: iso_to_u64($a)

# One thread runs a whole workgroup, so atomics on workgroup memory are plain arithmetic.
atomics:
  Add:
    ReadWrite: {bare: "__atomic_fetch_add(&$buffer[$index], $value, __ATOMIC_RELAXED)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r + $value;
  Or:
    ReadWrite: {bare: "__atomic_fetch_or(&$buffer[$index], iso_apart($value), __ATOMIC_RELAXED)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r | $value;
  And:
    ReadWrite: {bare: "__atomic_fetch_and(&$buffer[$index], iso_apart($value), __ATOMIC_RELAXED)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r & $value;
  Xor:
    ReadWrite: {bare: "__atomic_fetch_xor(&$buffer[$index], iso_apart($value), __ATOMIC_RELAXED)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r ^ $value;
  Min:
    ReadWrite: {bare: "iso_atomic_min(&$buffer[$index], $value)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r < $value ? $r : $value;
  Max:
    ReadWrite: {bare: "iso_atomic_max(&$buffer[$index], $value)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r > $value ? $r : $value;
  Exchange:
    ReadWrite: {bare: "__atomic_exchange_n(&$buffer[$index], $value, __ATOMIC_RELAXED)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $value;
  CompareExchange:
    ReadWrite: {bare: "iso_compare_exchange(&$buffer[$index], $expected, $value)"}
    Workgroup:
      bare: |
        const u32 $r = $buffer[$index];
        $buffer[$index] = $r == $expected ? $value : $r;

lowered:
  Not: "!$a"
  Both: $a & $b
  Either: $a | $b
  Join: (u64)$b << 32 | $a
  High: (u32)($a >> 32)
  Pack2: "{$a, $b}"
  Pack4: "{$a, $b, $c, $d}"
  Unpack: $a.${n.letter}
  Widen: $a
  Shorten: ($type)$a
  Forever: |
    for (;;) {
      $body
    }
  Pinned: |
    $type $r = $a;
    __asm__("" : "+r"($r));
  Prefetch: __builtin_prefetch((const void *)((uintptr_t)$buffer + sizeof *$buffer * $index));
  Joined: iso_group.w
  Quotient: iso_quotient($a, $b)
  Stopped: "*iso_stop != 0u"
