# yaml-language-server: $schema=../target.schema.json
name: glsl
claims: "1.2"
edition: 2
description: GLSL 4.50 for Vulkan
caveats:
  - On lavapipe a host of your own must set LP_NATIVE_VECTOR_WIDTH=128, as the runner does.
model: glsl
extension: .comp
entry: main
abi: 2
settings:
  - variable: LP_NATIVE_VECTOR_WIDTH
    value: "128"
    driver: lavapipe
    why: Its wider code may find that x<<1 is 0 for a small x.
slots: binding
# lavapipe gets 79 nested conditions right and 100 wrong. A loop's test and a guard each add one.
nesting: 64
# NVIDIA's assembler drops negations before a minimum or a maximum.
passes: [unroll-for-registers, return-flag, hide-negations, zero-workgroup, zero-private, shortcuts]
# Vulkan binds under 4 GiB, and glslang 12 refuses a constant index of 2^31 or more.
options: [short-buffers, split-u64]
reserved: [gl_*]
module: glsl/module.comp
helpers: [glsl/helpers.glsl]
run:
  name: glslang
  runner: vulkan
  build: [glslangValidator, --quiet, --target-env, vulkan1.1, -o, $output, $source]

types:
  U32: {name: uint, zero: 0u}
  Bool: {name: bool, zero: "false"}
  Vec2U32: {name: uvec2, zero: "uvec2(0u, 0u)"}
  Vec4U32: {name: uvec4, zero: "uvec4(0u, 0u, 0u, 0u)"}
define: $type $r = $value;

declarations:
  globals:
    ReadOnly Uniform: layout(set = 0, binding = $slot, std430) readonly buffer iso_block$position { $type $buffer[]; };
    # Without coherent, a barrier need not make one invocation's store visible to another.
    ReadWrite AtomicReadWrite: layout(set = 0, binding = $slot, std430) coherent buffer iso_block$position { $type $buffer[]; };
    Workgroup AtomicWorkgroup: shared $type $buffer[$count];
    # glslang copies a const at each read.
    Constant: $type $buffer[$count] = {$values};
  locals:
    Private: $type $buffer[$count];

statements:
  Let: $type $r = $value;
  Assign: $variable = $value;
  Store:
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
  # barrier() alone orders only shared variables.
  Barrier: |
    groupMemoryBarrier();
    barrier();
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  LitU64: {by: expansion}
  Var: $variable
  Load:
    emit: "$index < $length ? $buffer[$index] : ${type.zero}"
    bare: $buffer[$index]
  BufLen: iso_params[${n.quad}].${n.letter}
  WorkgroupId: iso_params[0].${n.letter} + gl_WorkGroupID.${n.letter}
  LocalId: gl_LocalInvocationID.${n.letter}
  NumWorkgroups: iso_params[1].${n.letter}
  Select: "$cond ? $a : $b"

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
  # A shift by 32 or more gives an undefined value.
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: {emit: uint(int($a) >> int($b & 31u)), bare: uint(int($a) >> int($b))}
  Eq: $a == $b
  Ne: $a != $b
  Lt:
    other: $a < $b
    I32: int($a) < int($b)
  Gt:
    other: $a > $b
    I32: int($a) > int($b)
  Le:
    other: $a <= $b
    I32: int($a) <= int($b)
  Ge:
    other: $a >= $b
    I32: int($a) >= int($b)
  And: $a != 0u && $b != 0u
  Or: ($a | $b) != 0u
  Min:
    other: min($a, $b)
    I32: uint(min(int($a), int($b)))
  Max:
    other: max($a, $b)
    I32: uint(max(int($a), int($b)))
  RotateLeft: {by: expansion}
  RotateRight: {by: expansion}
  MulHigh:
    U32: |
      uint $r, iso_low$id;
      umulExtended($a, $b, $r, iso_low$id);
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate: 0u - $a
  BitNot: ~$a
  LogicalNot: $a == 0u
  Popcount:
    U32: uint(bitCount($a))
  # Both scans give -1 for 0.
  Clz:
    U32: 31u - uint(findMSB($a))
  Ctz:
    U32: min(uint(findLSB($a)), 32u)
  ReverseBits: bitfieldReverse($a)

casts:
  U32: {Bool: $a != 0u, other: {by: expansion}}
  I32: {by: expansion}
  Bool: {U32: uint($a), other: {by: expansion}}
  U64: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    bare: atomicAdd($buffer[$index], $value)
  Or:
    bare: atomicOr($buffer[$index], $value)
  And:
    bare: atomicAnd($buffer[$index], $value)
  Xor:
    bare: atomicXor($buffer[$index], $value)
  Min:
    bare: atomicMin($buffer[$index], $value)
  Max:
    bare: atomicMax($buffer[$index], $value)
  Exchange:
    bare: atomicExchange($buffer[$index], $value)
  CompareExchange:
    bare: atomicCompSwap($buffer[$index], $expected, $value)

lowered:
  Not: "!$a"
  Both: $a && $b
  Either: $a || $b
  Pack2: uvec2($a, $b)
  Pack4: uvec4($a, $b, $c, $d)
  Unpack: $a.${n.letter}
  Forever: |
    for (;;) {
      $body
    }
  UniformLoad: $buffer[$index]

features:
  # The extension has no bit counts, scans or wide products, so those stay expansions.
  int64:
    preamble: "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require"
    types:
      U64: {name: uint64_t, zero: 0ul}
    expressions:
      LitU64: ${n.literal}ul
    operators:
      Div:
        U64: {emit: "$b == 0ul ? 0ul : $a / max($b, 1ul)", bare: $a / $b}
      Mod:
        U64: {emit: "$a % max($b, 1ul)", bare: $a % $b}
      Shl:
        U64: {emit: $a << ($b & 63u), bare: $a << $b}
      Shr:
        U64: {emit: $a >> ($b & 63u), bare: $a >> $b}
      Negate:
        U64: 0ul - $a
    casts:
      U32: {U64: uint64_t($a)}
      U64: {U32: uint($a)}
    lowered:
      Join: uint64_t($b) << 32u | uint64_t($a)
      High: uint($a >> 32u)
  # Even under `precise` a compiler may forget infinities and the sign of zero. So each operand
  # passes through a word that the host leaves 0, which stops fusing too.
  float32-normal:
    lowered:
      FlushingAdd: floatBitsToUint(iso_float($a) + iso_float($b))
      # Mesa takes x - x for 0, so the two sides must not look alike.
      FlushingSub: floatBitsToUint(iso_float($a) - uintBitsToFloat($b + iso_params[0].w))
      FlushingMul: floatBitsToUint(iso_float($a) * iso_float($b))
  float32-normal float32-normal-fma:
    lowered:
      FlushingFma: floatBitsToUint(fma(iso_float($a), iso_float($b), iso_float($c)))
      RoughReciprocal: floatBitsToUint(1.0 / iso_float($a))
      RoughInverseRoot: floatBitsToUint(inversesqrt(iso_float($a)))
  storage8:
    preamble: |
      #extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
      #extension GL_EXT_shader_8bit_storage : require
    types:
      U8: {name: uint8_t, zero: uint8_t(0u)}
    lowered:
      Widen: {U8: uint($a)}
      Shorten: {U8: uint8_t($a)}
  storage16:
    preamble: |
      #extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
      #extension GL_EXT_shader_16bit_storage : require
    types:
      U16: {name: uint16_t, zero: uint16_t(0u)}
    lowered:
      Widen: {U16: uint($a)}
      Shorten: {U16: uint16_t($a)}
  dot-bytes:
    preamble: "#extension GL_EXT_integer_dot_product : require"
    operators:
      DotBytes:
        U32: dotPacked4x8EXT($a, $b)
        I32: uint(dotPacked4x8EXT(int($a), int($b)))
  subgroups32:
    preamble: |
      #extension GL_KHR_shader_subgroup_ballot : require
      #extension GL_KHR_shader_subgroup_shuffle : require
    lowered:
      SubgroupShuffle: subgroupShuffle($value, $lane & 31u)
      SubgroupBallot: subgroupBallot($cond).x
      SubgroupSeat: gl_SubgroupID * 32u + gl_SubgroupInvocationID
