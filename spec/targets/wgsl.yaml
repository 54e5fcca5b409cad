# yaml-language-server: $schema=../target.schema.json
name: wgsl
claims: "1.2"
edition: 2
description: WebGPU Shading Language
caveats:
  - On lavapipe a host of your own must set LP_NATIVE_VECTOR_WIDTH=128, as the runner does.
model: wgsl
extension: .wgsl
entry: main
abi: 2
keywords: [wgsl/keywords.txt]
default_limits:
  - {name: maxStorageBuffersPerShaderStage, of: buffers, default: 8}
  - {name: maxComputeInvocationsPerWorkgroup, of: invocations, default: 256}
  - {name: maxComputeWorkgroupSizeX, of: size_x, default: 256}
  - {name: maxComputeWorkgroupSizeY, of: size_y, default: 256}
  - {name: maxComputeWorkgroupSizeZ, of: size_z, default: 64}
  - {name: maxComputeWorkgroupStorageSize, of: workgroup_bytes, default: 16384}
settings:
  - variable: LP_NATIVE_VECTOR_WIDTH
    value: "128"
    driver: lavapipe
    why: Its wider code may find that x<<1 is 0 for a small x.
slots: binding
# Tint refuses 64 nested blocks and takes 60. Guards and compare-exchange add a few of their own.
nesting: 48
# WGSL promises zeroed workgroup memory, but wgpu-native leaves it dirty. Local arrays are zeroed.
# WGSL guarantees 2,047 elements in a constructor, and 8 KiB of variables in the module and in each function.
# naga marks no buffer as coherent (gfx-rs/wgpu#9221). Chromium may run on SwiftShader, which needs shortcuts.
# NVIDIA's assembler drops negations before a minimum or a maximum.
# naga's workgroupUniformLoad takes no atomic.
passes: [unroll-for-registers, return-flag, relay-atomics, hide-negations, zero-workgroup, fit-tables, steady-tables, coherent-stores, expose-variables, shortcuts, share-variables]
options: [split-u64]
module: wgsl/module.wgsl
helpers: [wgsl/helpers.wgsl]
files: [wgsl/tint.mjs]
run: {name: wgpu, runner: webgpu}
opinions:
  - {name: tint, runner: command, abi: 2, command: [node, $dir/tint.mjs], driver: lavapipe}

types:
  U32: {name: u32}
  Bool: {name: bool}
  Vec2U32: {name: vec2<u32>}
  Vec4U32: {name: vec4<u32>}
define: let $r = $value;

declarations:
  globals:
    ReadOnly Uniform: "@group(0) @binding($slot) var<storage, read> $buffer: array<$type>;"
    ReadWrite: "@group(0) @binding($slot) var<storage, read_write> $buffer: array<$type>;"
    AtomicReadWrite: "@group(0) @binding($slot) var<storage, read_write> $buffer: array<atomic<u32>>;"
    Workgroup: "var<workgroup> $buffer: array<$type, $count>;"
    AtomicWorkgroup: "var<workgroup> $buffer: array<atomic<u32>, $count>;"
    # naga copies a const at each read.
    Constant: var<private> $buffer = array<$type, $count>($values);
    # Tint takes a private variable to differ between invocations.
    Steady: const $buffer = array<$type, $count>($values);
  # The spilled table fills the entry point's own 8 KiB, so the rest of the kernel becomes a second function.
  spill:
    Spilled: |
      var $buffer = array<$type, $count>($values);
      iso_rest(&$buffer, iso_group, iso_local);
      }
      fn iso_rest($buffer: ptr<function, array<$type, $count>>, iso_group: vec3<u32>, iso_local: vec3<u32>) {
  locals:
    ReadOnly Uniform ReadWrite AtomicReadWrite: _ = &$buffer;
    Private: "var $buffer: array<$type, $count>;"

statements:
  Let: var $r = $value;
  Assign: $variable = $value;
  Store:
    AtomicReadWrite AtomicWorkgroup:
      emit: if $index < $length { atomicStore(&$buffer[$index], $value); }
      bare: atomicStore(&$buffer[$index], $value);
    other:
      emit: if $index < $length { $buffer[$index] = $value; }
      bare: $buffer[$index] = $value;
  If:
    Then: |
      if $cond {
        $then
      }
    ThenElse: |
      if $cond {
        $then
      } else {
        $otherwise
      }
  Loop: |
    for (var $r = $from; $r < $to; $r++) {
      $body
    }
  Return: return;
  Barrier: |
    storageBarrier();
    workgroupBarrier();
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  LitU64: {by: expansion}
  Var: $variable
  Load:
    AtomicReadWrite AtomicWorkgroup:
      emit: |
        var $r = 0u;
        if $index < $length { $r = atomicLoad(&$buffer[$index]); }
      bare: atomicLoad(&$buffer[$index])
    other:
      emit: |
        var $r = $type();
        if $index < $length { $r = $buffer[$index]; }
      bare: $buffer[$index]
  BufLen: iso_params[${n.quad}][${n.lane}]
  WorkgroupId: iso_params[0].${n.letter} + iso_group.${n.letter}
  LocalId: iso_local.${n.letter}
  NumWorkgroups: iso_params[1].${n.letter}
  Select: select($b, $a, $cond)

operators:
  Add: $a + $b
  Sub: $a - $b
  Mul: $a * $b
  Div:
    U32: {emit: "iso_div($a, $b)", bare: $a / $b}
    # Signed division and remainder of negatives differ among Vulkan drivers.
    I32: {by: expansion}
  Mod:
    U32: {emit: "iso_mod($a, $b)", bare: $a % $b}
    I32: {by: expansion}
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: bitcast<u32>(bitcast<i32>($a) >> ($b & 31u))
  Eq: $a == $b
  Ne: $a != $b
  Lt:
    U32: $a < $b
    I32: bitcast<i32>($a) < bitcast<i32>($b)
  Gt:
    U32: $a > $b
    I32: bitcast<i32>($a) > bitcast<i32>($b)
  Le:
    U32: $a <= $b
    I32: bitcast<i32>($a) <= bitcast<i32>($b)
  Ge:
    U32: $a >= $b
    I32: bitcast<i32>($a) >= bitcast<i32>($b)
  And: ($a != 0u) & ($b != 0u)
  Or: ($a | $b) != 0u
  Min:
    U32: min($a, $b)
    I32: bitcast<u32>(min(bitcast<i32>($a), bitcast<i32>($b)))
  Max:
    U32: max($a, $b)
    I32: bitcast<u32>(max(bitcast<i32>($a), bitcast<i32>($b)))
  RotateLeft: {by: expansion}
  RotateRight: {by: expansion}
  MulHigh: {by: expansion}
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate: 0u - $a
  BitNot: ~$a
  LogicalNot: $a == 0u
  Popcount:
    U32: countOneBits($a)
  Clz:
    U32: countLeadingZeros($a)
  Ctz:
    U32: countTrailingZeros($a)
  ReverseBits: reverseBits($a)

casts:
  U32: {Bool: $a != 0u, other: {by: expansion}}
  I32: {by: expansion}
  Bool: {U32: u32($a), other: {by: expansion}}
  U64: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    bare: atomicAdd(&$buffer[$index], $value)
  Or:
    bare: atomicOr(&$buffer[$index], $value)
  And:
    bare: atomicAnd(&$buffer[$index], $value)
  Xor:
    bare: atomicXor(&$buffer[$index], $value)
  Min:
    bare: atomicMin(&$buffer[$index], $value)
  Max:
    bare: atomicMax(&$buffer[$index], $value)
  Exchange:
    bare: atomicExchange(&$buffer[$index], $value)
  CompareExchange:
    # WGSL has only the weak form. Retry a spurious failure, and never a real mismatch.
    bare: |
      var $r = 0u;
      loop {
        let iso_try = atomicCompareExchangeWeak(&$buffer[$index], $expected, $value);
        $r = iso_try.old_value;
        if iso_try.exchanged | ($r != $expected) { break; }
      }

lowered:
  Not: "!$a"
  Both: $a & $b
  Either: $a | $b
  Pack2: vec2($a, $b)
  Pack4: vec4($a, $b, $c, $d)
  Unpack: $a.${n.letter}
  Forever: |
    loop {
      $body
    }
  LoadSpilled:
    bare: (*$buffer)[$index]
  UniformLoad: workgroupUniformLoad(&$buffer[$index])
  UniformElement: workgroupUniformLoad(&$buffer[$index])

features:
  # WGSL lets a compiler fuse, reorder and take floats for real numbers. So each operand passes
  # through a word that the host leaves 0, and the compiler learns nothing of it.
  float32-normal:
    lowered:
      FlushingAdd: bitcast<u32>(iso_float($a) + iso_float($b))
      # Mesa takes x - x for 0, so the two sides must not look alike.
      FlushingSub: bitcast<u32>(iso_float($a) - bitcast<f32>($b + iso_params[0].w))
      FlushingMul: bitcast<u32>(iso_float($a) * iso_float($b))
  float32-normal float32-normal-fma:
    lowered:
      FlushingFma: bitcast<u32>(fma(iso_float($a), iso_float($b), iso_float($c)))
      RoughReciprocal: bitcast<u32>(1.0f / iso_float($a))
      RoughInverseRoot: bitcast<u32>(inverseSqrt(iso_float($a)))
  dot-bytes:
    operators:
      DotBytes:
        U32: dot4U8Packed($a, $b)
        I32: bitcast<u32>(dot4I8Packed($a, $b))
  # This is naga's dialect: it rejects the `enable subgroups;` that Tint needs at the top.
  light-barriers:
    lowered:
      WorkgroupBarrier: workgroupBarrier();
  subgroups32:
    lowered:
      SubgroupShuffle: subgroupShuffle($value, $lane & 31u)
      SubgroupBallot: subgroupBallot($cond).x
