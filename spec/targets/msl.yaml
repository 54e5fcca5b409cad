# yaml-language-server: $schema=../target.schema.json
name: msl
claims: "1.2"
edition: 2
description: Metal Shading Language 2.3
caveats:
  - It has never met Apple's compiler or a Metal device.
model: msl
extension: .metal
entry: iso_main
abi: 2
keywords: [c/keywords.txt, cuda/cpp.txt, msl/keywords.txt]
# Metal has 31 buffer slots: the spec's 28 buffers and the parameter block fit only when packed.
slots: dense
# Apple's compiler is Clang, which stops at 256 nested brackets.
nesting: 100
passes: [unroll-for-registers, return-flag, zero-workgroup, zero-private]
reserved: [constant, device, fragment, kernel, main, metal, thread, threadgroup, vertex, metal_*, shim_*, simd_*]
module: msl/module.metal
files: [msl/metal_stdlib, msl/shim.cpp, msl/shim_fibers.h, msl/shim_threads.h]
run:
  name: shim
  runner: native
  emulated: compiled as C++ over a stand-in for Metal's library
  build: [c++, -std=c++17, -O0, -Werror=attributes, -fno-exceptions, -pipe, -shared, -fPIC,
    -I$dir, -include, $source, -o, $output, $dir/shim.cpp]
opinions:
  - name: address-spaces
    runner: none
    build: [clang++, -x, c++, -std=c++17, -fsyntax-only, -DISOBYTE_ADDRESS_SPACES, -I$dir, $source,
      -Wall, -Wconversion, -Werror, -Wno-unused, -Wno-tautological-compare, -Wno-self-assign]
  - name: address-undefined
    runner: command
    abi: 2
    emulated: compiled as C++ over a stand-in for Metal's library
    command: [$output]
    build: [clang++, -x, c++, -std=c++17, "-fsanitize=address,undefined", -ftrivial-auto-var-init=pattern, -w, -pthread,
      -DISOBYTE_INVOCATION_THREADS, -DISOBYTE_ENTRY=iso_main, -I$dir, -include, $source, -o, $output, $dir/shim.cpp]
  - name: thread
    runner: command
    abi: 2
    emulated: compiled as C++ over a stand-in for Metal's library
    command: [$output]
    build: [clang++, -x, c++, -std=c++17, -fsanitize=thread, -w, -pthread,
      -DISOBYTE_INVOCATION_THREADS, -DISOBYTE_ENTRY=iso_main, -I$dir, -include, $source, -o, $output, $dir/shim.cpp]
  - name: metal
    runner: none
    platform: darwin
    build: [xcrun, -sdk, macosx, metal, -std=macos-metal2.3, -c, $source, -o, $output]

types:
  U32: {name: uint, zero: 0u}
  Bool: {name: bool, zero: "false"}
  U64: {name: ulong, zero: ulong(0)}
  Vec2U32: {name: uint2, zero: "uint2(0u, 0u)"}
  Vec4U32: {name: uint4, zero: "uint4(0u, 0u, 0u, 0u)"}
  U8: {name: uchar, zero: uchar(0)}
  U16: {name: ushort, zero: ushort(0)}
define: const $type $r = $value;
discard: (void)$r;

# Device memory is coherent within a threadgroup, which is all that a barrier needs.
declarations:
  globals:
    Constant: constant $type $buffer[$count] = {$values};
  parameters:
    ReadOnly Uniform: device const $type *$buffer [[buffer($slot)]],
    ReadWrite: device $type *$buffer [[buffer($slot)]],
    AtomicReadWrite: device atomic_uint *$buffer [[buffer($slot)]],
  locals:
    Workgroup: threadgroup $type $buffer[$count];
    AtomicWorkgroup: threadgroup atomic_uint $buffer[$count];
    Private: thread $type $buffer[$count];

statements:
  Let: $type $r = $value;
  Assign: $variable = $value;
  Store:
    AtomicReadWrite AtomicWorkgroup:
      emit: if ($index < $length) atomic_store_explicit(&$buffer[$index], $value, memory_order_relaxed);
      bare: atomic_store_explicit(&$buffer[$index], $value, memory_order_relaxed);
    other:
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
    for (uint $r = $from; $r < $to; $r++) {
      $body
    }
  Return: return;
  Barrier: threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  # Metal has no `ull`, and where the shim runs on Windows `ul` has only 32 bits.
  LitU64: ulong(${n.literal}ul)
  Var: $variable
  Load:
    AtomicReadWrite AtomicWorkgroup:
      emit: "$index < $length ? atomic_load_explicit(&$buffer[$index], memory_order_relaxed) : 0u"
      bare: atomic_load_explicit(&$buffer[$index], memory_order_relaxed)
    other:
      emit: "$index < $length ? $buffer[$index] : ${type.zero}"
      bare: $buffer[$index]
  BufLen: iso_params[$n]
  WorkgroupId: iso_params[$n] + iso_group.${n.letter}
  LocalId: iso_local.${n.letter}
  NumWorkgroups: iso_params[$n]
  Select: "$cond ? $a : $b"

operators:
  Add: $a + $b
  Sub: $a - $b
  Mul: $a * $b
  # x / 0 is unspecified and x % 0 undefined, so the divisor is made safe first.
  # Apple's compiler gets a 32-bit division wrong when it knows the dividend, so a word that the host
  # leaves 0 hides it. U64 needs that too, since a compiler narrows a division whose operands are small.
  Div:
    U32:
      emit: "$b == 0u ? 0u : ($a + iso_params[3]) / max($b, 1u)"
      bare: ($a + iso_params[3]) / $b
    I32: {by: expansion}
    U64:
      emit: "$b == 0ul ? 0ul : ($a + iso_params[3]) / max($b, ulong(1))"
      bare: ($a + iso_params[3]) / $b
  Mod:
    U32:
      emit: ($a + iso_params[3]) % max($b, 1u)
      bare: ($a + iso_params[3]) % $b
    # The remainder of a negative operand is undefined.
    I32: {by: expansion}
    U64:
      emit: ($a + iso_params[3]) % max($b, ulong(1))
      bare: ($a + iso_params[3]) % $b
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  # Apple's specification masks the count too, but C++ does not, and the shim runs C++.
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
    U64: {emit: $a << ($b & 63u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: {emit: as_type<uint>(as_type<int>($a) >> ($b & 31u)), bare: as_type<uint>(as_type<int>($a) >> $b)}
    U64: {emit: $a >> ($b & 63u), bare: $a >> $b}
  Eq: $a == $b
  Ne: $a != $b
  Lt:
    U32 U64: $a < $b
    I32: as_type<int>($a) < as_type<int>($b)
  Gt:
    U32 U64: $a > $b
    I32: as_type<int>($a) > as_type<int>($b)
  Le:
    U32 U64: $a <= $b
    I32: as_type<int>($a) <= as_type<int>($b)
  Ge:
    U32 U64: $a >= $b
    I32: as_type<int>($a) >= as_type<int>($b)
  And: $a != 0u && $b != 0u
  Or: $a != 0u || $b != 0u
  Min:
    U32 U64: min($a, $b)
    I32: as_type<uint>(min(as_type<int>($a), as_type<int>($b)))
  Max:
    U32 U64: max($a, $b)
    I32: as_type<uint>(max(as_type<int>($a), as_type<int>($b)))
  # The specification is silent on a rotation by the width or more.
  RotateLeft:
    U32: rotate($a, $b & 31u)
    U64: rotate($a, ulong($b & 63u))
  RotateRight:
    U32: rotate($a, (0u - $b) & 31u)
    U64: rotate($a, ulong((0u - $b) & 63u))
  MulHigh: mulhi($a, $b)
  AbsDiff: absdiff($a, $b)
  SaturatingAdd: addsat($a, $b)
  SaturatingSub: subsat($a, $b)
  Negate:
    U32: 0u - $a
    U64: 0ul - $a
  BitNot: ~$a
  LogicalNot: $a == 0u
  Popcount:
    U32: popcount($a)
    U64: uint(popcount($a))
  Clz:
    U32: clz($a)
    U64: uint(clz($a))
  Ctz:
    U32: ctz($a)
    U64: uint(ctz($a))
  ReverseBits: reverse_bits($a)

casts:
  U32: {Bool: $a != 0u, U64: ulong($a), other: {by: expansion}}
  I32: {by: expansion}
  Bool: {U32: uint($a), other: {by: expansion}}
  U64: {U32: uint($a), other: {by: expansion}}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    bare: atomic_fetch_add_explicit(&$buffer[$index], $value, memory_order_relaxed)
  Or:
    bare: atomic_fetch_or_explicit(&$buffer[$index], $value, memory_order_relaxed)
  And:
    bare: atomic_fetch_and_explicit(&$buffer[$index], $value, memory_order_relaxed)
  Xor:
    bare: atomic_fetch_xor_explicit(&$buffer[$index], $value, memory_order_relaxed)
  Min:
    bare: atomic_fetch_min_explicit(&$buffer[$index], $value, memory_order_relaxed)
  Max:
    bare: atomic_fetch_max_explicit(&$buffer[$index], $value, memory_order_relaxed)
  Exchange:
    bare: atomic_exchange_explicit(&$buffer[$index], $value, memory_order_relaxed)
  CompareExchange:
    # Metal has only the weak form. Retry a spurious failure, and never a real mismatch.
    bare: |
      uint $r = $expected;
      while (!atomic_compare_exchange_weak_explicit(&$buffer[$index], &$r, $value, memory_order_relaxed, memory_order_relaxed) && $r == $expected) {}

lowered:
  Not: "!$a"
  Both: $a && $b
  Either: $a || $b
  Join: (ulong($b) << 32u) | ulong($a)
  High: uint($a >> 32u)
  Pack2: uint2($a, $b)
  Pack4: uint4($a, $b, $c, $d)
  Unpack: $a.${n.letter}
  Widen: uint($a)
  Shorten: $type($a)
  Forever: |
    for (;;) {
      $body
    }
  UniformLoad: $buffer[$index]

features:
  # Metal builds with fast math unless its host says otherwise. So each operand passes through a word
  # that the host leaves 0, and the compiler learns nothing of it.
  float32-normal:
    lowered:
      FlushingAdd: as_type<uint>(as_type<float>($a | iso_params[3]) + as_type<float>($b | iso_params[3]))
      # A compiler may take x - x for 0, so the two sides must not look alike.
      FlushingSub: as_type<uint>(as_type<float>($a | iso_params[3]) - as_type<float>($b + iso_params[3]))
      FlushingMul: as_type<uint>(as_type<float>($a | iso_params[3]) * as_type<float>($b | iso_params[3]))
  float32-normal float32-normal-fma:
    lowered:
      FlushingFma: as_type<uint>(fma(as_type<float>($a | iso_params[3]), as_type<float>($b | iso_params[3]), as_type<float>($c | iso_params[3])))
      RoughReciprocal: as_type<uint>(1.0f / as_type<float>($a | iso_params[3]))
      RoughInverseRoot: as_type<uint>(rsqrt(as_type<float>($a | iso_params[3])))
