# yaml-language-server: $schema=../target.schema.json
name: hlsl
claims: "1.2"
edition: 2
description: HLSL compute shaders, with bindings for Direct3D and Vulkan
caveats:
  - It ran through glslang's HLSL front end and Vulkan. DXC and FXC only compiled it, and Direct3D never ran it.
  - On lavapipe a host of your own must set LP_NATIVE_VECTOR_WIDTH=128, as the runner does.
model: hlsl
extension: .hlsl
entry: main
abi: 2
keywords: [c/keywords.txt, cuda/cpp.txt, hlsl/keywords.txt]
settings:
  - variable: LP_NATIVE_VECTOR_WIDTH
    value: "128"
    driver: lavapipe
    why: Its wider code may find that x<<1 is 0 for a small x.
slots: binding
# lavapipe gets 79 nested conditions right and 100 wrong. A loop's test and a guard each add one.
nesting: 64
# NVIDIA's assembler drops negations before a minimum or a maximum.
passes: [unroll-for-registers, return-flag, hide-negations, zero-workgroup, zero-private]
# Vulkan binds under 4 GiB, and glslang reads a constant index as signed.
options: [short-buffers, split-u64]
reserved: [cs_*, ds_*, gs_*, hs_*, ps_*, vs_*, sv_*]
module: hlsl/module.hlsl
helpers: [hlsl/helpers.hlsl]
run:
  name: glslang
  runner: vulkan
  build: [glslangValidator, --quiet, -D, -S, comp, -e, $entry, --target-env, vulkan1.1, -o, $output, $source]
opinions:
  - {name: dxc, runner: none, optional: true, build: [dxc, -T, cs_6_0, -E, $entry, -Fo, $output, $source]}
  - {name: fxc, runner: none, optional: true, build: [fxc, -T, cs_5_0, -E, $entry, -Fo, $output, $source]}

types:
  U32: {name: uint, zero: 0u}
  Bool: {name: bool, zero: "false"}
  Vec2U32: {name: uint2, zero: "uint2(0u, 0u)"}
  Vec4U32: {name: uint4, zero: "uint4(0u, 0u, 0u, 0u)"}
define: $type $r = $value;

declarations:
  globals:
    ReadOnly Uniform: "iso_vulkan([[vk::binding($slot, 0)]]) StructuredBuffer<$type> $buffer : register(t$position);"
    # Without globallycoherent, a barrier need not make one invocation's store visible to another on Vulkan.
    ReadWrite AtomicReadWrite: "iso_vulkan([[vk::binding($slot, 0)]]) globallycoherent RWStructuredBuffer<$type> $buffer : register(u$position);"
    Workgroup AtomicWorkgroup: groupshared $type $buffer[$count];
    # glslang copies a const at each read, and FXC keeps any other table in its 4,096 registers.
    Constant: |
      #if defined(VULKAN) || defined(GL_SPIRV)
      static
      #else
      static const
      #endif
      $type $buffer[$count] = {$values};
  locals:
    Private: $type $buffer[$count];

statements:
  Let: $type $r = $value;
  Assign: $variable = $value;
  Store:
    Private:
      emit: if ($index < $length) $buffer[iso_index($index)] = $value;
      bare: $buffer[iso_index($index)] = $value;
    other:
      emit: if ($index < $length) $buffer[iso_store_index($index)] = $value;
      bare: $buffer[iso_store_index($index)] = $value;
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
    iso_for (uint $r = $from; $r < $to; $r = iso_next($r)) {
      $body
    }
  Return: return;
  Barrier: AllMemoryBarrierWithGroupSync();
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  LitU64: {by: expansion}
  Var: $variable
  # Before HLSL 2021, ?: evaluates both arms, so it cannot guard a load.
  Load:
    ReadOnly Uniform ReadWrite AtomicReadWrite:
      emit: |
        $type $r = ${type.zero};
        if ($index < $length) $r = $buffer[$index];
      bare: $buffer[$index]
    other:
      emit: |
        $type $r = ${type.zero};
        if ($index < $length) $r = $buffer[iso_index($index)];
      bare: $buffer[iso_index($index)]
  BufLen: iso_params[${n.quad}].${n.letter}
  WorkgroupId: iso_params[0].${n.letter} + iso_group.${n.letter}
  LocalId: iso_local.${n.letter}
  NumWorkgroups: iso_params[1].${n.letter}
  Select: "$cond ? $a : $b"

# Signed forms convert with int(), which keeps the bits: glslang leaves asint of a literal unsigned.
operators:
  Add: $a + $b
  Sub: $a - $b
  Mul: $a * $b
  # Dividing by 0 is undefined, so the divisor is made safe first.
  Div:
    U32: {emit: "$b == 0u ? 0u : $a / max($b, 1u)", bare: $a / $b}
    I32: {by: expansion}
  Mod:
    U32: {emit: "$a % max($b, 1u)", bare: $a % $b}
    # The remainder of a negative operand is undefined.
    I32: {by: expansion}
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  # Direct3D masks a shift count, but glslang does not.
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: {emit: uint(int($a) >> int($b & 31u)), bare: uint(int($a) >> int($b))}
  Eq: $a == $b
  Ne: $a != $b
  Lt:
    U32: $a < $b
    I32: int($a) < int($b)
  Gt:
    U32: $a > $b
    I32: int($a) > int($b)
  Le:
    U32: $a <= $b
    I32: int($a) <= int($b)
  Ge:
    U32: $a >= $b
    I32: int($a) >= int($b)
  And: $a != 0u && $b != 0u
  Or: ($a | $b) != 0u
  Min:
    U32: min($a, $b)
    I32: uint(min(int($a), int($b)))
  Max:
    U32: max($a, $b)
    I32: uint(max(int($a), int($b)))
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
    U32: countbits($a)
  # Both scans give all ones for 0.
  Clz:
    U32: 31u - firstbithigh($a)
  Ctz:
    U32: min(firstbitlow($a), 32u)
  ReverseBits: reversebits($a)

casts:
  U32: {Bool: $a != 0u, other: {by: expansion}}
  I32: {by: expansion}
  Bool: {U32: uint($a), other: {by: expansion}}
  U64: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    bare: |
      uint $r;
      InterlockedAdd($buffer[iso_index($index)], $value, $r);
  Or:
    bare: |
      uint $r;
      InterlockedOr($buffer[iso_index($index)], $value, $r);
  And:
    bare: |
      uint $r;
      InterlockedAnd($buffer[iso_index($index)], $value, $r);
  Xor:
    bare: |
      uint $r;
      InterlockedXor($buffer[iso_index($index)], $value, $r);
  Min:
    bare: |
      uint $r;
      InterlockedMin($buffer[iso_index($index)], $value, $r);
  Max:
    bare: |
      uint $r;
      InterlockedMax($buffer[iso_index($index)], $value, $r);
  Exchange:
    bare: |
      uint $r;
      InterlockedExchange($buffer[iso_index($index)], $value, $r);
  CompareExchange:
    bare: |
      uint $r;
      InterlockedCompareExchange($buffer[iso_index($index)], $expected, $value, $r);

lowered:
  Not: "!$a"
  Both: $a && $b
  Either: $a || $b
  Pack2: uint2($a, $b)
  Pack4: uint4($a, $b, $c, $d)
  Unpack: $a.${n.letter}
  Forever: |
    for (;;) {
      $body
    }
  UniformLoad: $buffer[$index]

features:
  # Each operand passes through a word that the host leaves 0, so that no compiler can fuse or reorder.
  float32-normal:
    lowered:
      FlushingAdd: asuint(iso_float($a) + iso_float($b))
      # A compiler may take x - x for 0, so the two sides must not look alike.
      FlushingSub: asuint(iso_float($a) - asfloat($b + iso_params[0].w))
      FlushingMul: asuint(iso_float($a) * iso_float($b))
  # Direct3D leaves it to the device whether mad is fused.
  float32-normal float32-normal-fma:
    lowered:
      FlushingFma: asuint(mad(iso_float($a), iso_float($b), iso_float($c)))
      RoughReciprocal: asuint(1.0f / iso_float($a))
      RoughInverseRoot: asuint(rsqrt(iso_float($a)))
