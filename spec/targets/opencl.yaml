# yaml-language-server: $schema=../target.schema.json
name: opencl
claims: "1.2"
edition: 2
description: OpenCL C 1.2
caveats:
  - On PoCL 7 a host of your own must set POCL_PREGION_VALUE_REMAT=0, as the runner does.
model: opencl
extension: .cl
entry: iso_main
abi: 2
keywords: [c/keywords.txt, c/library.txt, opencl/keywords.txt]
settings:
  - variable: POCL_PREGION_VALUE_REMAT
    value: "0"
    driver: PoCL 7
    why: It otherwise repeats a load after a barrier in place of keeping its value.
slots: dense
# Clang, on which the drivers are built, stops at 256 nested brackets.
nesting: 100
# PoCL gives wrong bytes for a barrier under a condition, where the first work-item picks branches
# for the rest, and its compile time doubles with each such barrier.
# NVIDIA's assembler drops negations before a minimum or a maximum.
passes: [unroll-for-registers, return-flag, hide-negations, steady-barriers, zero-workgroup, zero-private, outline-loads]
reserved: [cl_*]
module: opencl/module.cl
helpers: [opencl/helpers.cl]
run: {name: opencl, runner: opencl}
opinions:
  - {name: intel, runner: opencl, driver: intel, optional: true}

types:
  U32: {name: u32, zero: 0u}
  Bool: {name: bool, zero: "false"}
  U64: {name: u64, zero: 0ul}
  Vec2U32: {name: uint2, zero: (uint2)(0u)}
  Vec4U32: {name: uint4, zero: (uint4)(0u)}
  U8: {name: unsigned char, zero: 0u}
  U16: {name: unsigned short, zero: 0u}
define: const $type $r = $value;
discard: (void)$r;

# A writable buffer is never `restrict`: that would let its accesses move across a barrier.
declarations:
  globals:
    Constant: __constant $type $buffer[$count] = {$values};
    # PoCL takes 19 s over 1,000 guarded loads in one function. Other compilers are free to inline this.
    Outlined: |
      #ifdef POCL_DEVICE_ADDRESS_BITS
      __attribute__((noinline))
      #endif
      static $type iso_load$position(__global const $type *iso_from, u32 iso_index, u32 iso_length) {
        return iso_index < iso_length ? iso_from[iso_index] : ${type.zero};
      }
  parameters:
    ReadOnly Uniform: __global const $type *restrict $buffer,
    ReadWrite: __global $type *$buffer,
    AtomicReadWrite: __global volatile u32 *$buffer,
  locals:
    Workgroup: __local $type $buffer[$count];
    AtomicWorkgroup: __local volatile u32 $buffer[$count];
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
    for (u32 $r = $from; $r < $to; $r++) {
      iso_counter($r);
      $body
    }
  Return: return;
  Barrier: iso_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  Break: break;

expressions:
  LitU32: ${n.literal}u
  LitBool: {"False": "false", "True": "true"}
  LitU64: ${n.literal}ul
  Var: $variable
  Load:
    emit: "$index < $length ? $buffer[$index] : ${type.zero}"
    bare: $buffer[$index]
  BufLen: iso_params[$n]
  WorkgroupId: iso_params[$n] + (u32)get_group_id($n)
  LocalId: (u32)get_local_id($n)
  NumWorkgroups: iso_params[$n]
  Select: "$cond ? $a : $b"

operators:
  Add: $a + $b
  Sub: $a - $b
  Mul: $a * $b
  # The divisor is made safe first, so that no compiler can assume it is not 0.
  Div:
    U32: {emit: "$b == 0u ? 0u : $a / max($b, 1u)", bare: $a / $b}
    I32: {by: expansion}
    U64: {emit: "$b == 0ul ? 0ul : $a / max($b, 1ul)", bare: $a / $b}
  Mod:
    U32: {emit: "$a % max($b, 1u)", bare: $a % $b}
    I32: {by: expansion}
    U64: {emit: "$a % max($b, 1ul)", bare: $a % $b}
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  # OpenCL C masks a shift count as the spec does.
  Shl: $a << $b
  Shr:
    U32 U64: $a >> $b
    I32: (u32)((i32)$a >> $b)
  Eq: $a == $b
  Ne: $a != $b
  Lt:
    U32 U64: $a < $b
    I32: (i32)$a < (i32)$b
  Gt:
    U32 U64: $a > $b
    I32: (i32)$a > (i32)$b
  Le:
    U32 U64: $a <= $b
    I32: (i32)$a <= (i32)$b
  Ge:
    U32 U64: $a >= $b
    I32: (i32)$a >= (i32)$b
  And: $a != 0u && $b != 0u
  Or: $a != 0u || $b != 0u
  Min:
    U32 U64: min($a, $b)
    I32: (u32)min((i32)$a, (i32)$b)
  Max:
    U32 U64: max($a, $b)
    I32: (u32)max((i32)$a, (i32)$b)
  RotateLeft:
    U32: rotate($a, $b)
    U64: rotate($a, (u64)$b)
  RotateRight:
    U32: rotate($a, 0u - $b)
    U64: rotate($a, (u64)(0u - $b))
  MulHigh: mul_hi($a, $b)
  AbsDiff: abs_diff($a, $b)
  SaturatingAdd: add_sat($a, $b)
  SaturatingSub: sub_sat($a, $b)
  Negate: ${type.zero} - $a
  BitNot: ~$a
  LogicalNot: $a == 0u
  Popcount:
    U32: popcount($a)
    U64: (u32)popcount($a)
  Clz:
    U32: clz($a)
    U64: (u32)clz($a)
  # ctz came with OpenCL C 2.0.
  Ctz: {by: expansion}
  ReverseBits: {by: expansion}

casts:
  U32: {Bool: $a != 0u, U64: (u64)$a, other: {by: expansion}}
  I32: {by: expansion}
  Bool: {U32: (u32)$a, other: {by: expansion}}
  U64: {U32: (u32)$a, other: {by: expansion}}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    bare: atomic_add(&$buffer[$index], $value)
  Or:
    bare: atomic_or(&$buffer[$index], $value)
  And:
    bare: atomic_and(&$buffer[$index], $value)
  Xor:
    bare: atomic_xor(&$buffer[$index], $value)
  Min:
    bare: atomic_min(&$buffer[$index], $value)
  Max:
    bare: atomic_max(&$buffer[$index], $value)
  Exchange:
    bare: atomic_xchg(&$buffer[$index], $value)
  CompareExchange:
    bare: atomic_cmpxchg(&$buffer[$index], $expected, $value)

lowered:
  Not: "!$a"
  Both: $a && $b
  Either: $a || $b
  Join: ((u64)$b << 32u) | (u64)$a
  High: (u32)($a >> 32u)
  Pack2: (uint2)($a, $b)
  Pack4: (uint4)($a, $b, $c, $d)
  Unpack: $a.${n.letter}
  Widen: $a
  Shorten: ($type)$a
  Forever: |
    for (;;) {
      $body
    }
  LoadOutlined: iso_load$position($buffer, $index, $length)
  UniformLoad: $buffer[$index]

features:
  float32:
    preamble: |
      #if defined(__FAST_RELAXED_MATH__) || __FINITE_MATH_ONLY__
      #error "these options would change the kernel's floats"
      #endif
      #pragma OPENCL FP_CONTRACT OFF
    operators:
      Add: {F32: as_uint(as_float($a) + as_float($b))}
      Sub: {F32: as_uint(as_float($a) - as_float($b))}
      Mul: {F32: as_uint(as_float($a) * as_float($b))}
      Eq: {F32: as_float($a) == as_float($b)}
      Ne: {F32: as_float($a) != as_float($b)}
      # LLVM 15 takes `x < 0 ? -0 : x` for a maximum that may give either zero. A word that the host
      # leaves 0 hides that the operands are those of the choice.
      Lt: {F32: "as_float($a) < as_float($b ^ iso_params[3])"}
      Gt: {F32: "as_float($a) > as_float($b ^ iso_params[3])"}
      Le: {F32: "as_float($a) <= as_float($b ^ iso_params[3])"}
      Ge: {F32: "as_float($a) >= as_float($b ^ iso_params[3])"}
      Min: {F32: "iso_min_f32($a, $b)"}
      Max: {F32: "iso_max_f32($a, $b)"}
      # PoCL 3.1 gives an undefined value for a NaN. From 2^23 on, every float is whole.
      Floor: {F32: "($a & 0x7fffffffu) < 0x4b000000u ? as_uint(floor(as_float($a))) : $a"}
      Ceil: {F32: "($a & 0x7fffffffu) < 0x4b000000u ? as_uint(ceil(as_float($a))) : $a"}
      Trunc: {F32: "($a & 0x7fffffffu) < 0x4b000000u ? as_uint(trunc(as_float($a))) : $a"}
      RoundEven: {F32: "($a & 0x7fffffffu) < 0x4b000000u ? as_uint(rint(as_float($a))) : $a"}
    casts:
      U32: {F32: as_uint(convert_float_rte($a))}
      I32: {F32: as_uint(convert_float_rte((i32)$a))}
      U64: {F32: as_uint(convert_float_rte($a))}
      # OpenCL only recommends that NaN gives 0.
      F32:
        U32: "as_float($a) == as_float($a) ? convert_uint_sat(as_float($a)) : 0u"
        I32: "as_float($a) == as_float($a) ? (u32)convert_int_sat(as_float($a)) : 0u"
        U64: "as_float($a) == as_float($a) ? convert_ulong_sat(as_float($a)) : 0ul"
  float32 float32-fma:
    operators:
      Fma: {F32: "as_uint(fma(as_float($a), as_float($b), as_float($c)))"}
  # No macro shows the option, so the host vouches for it with one.
  float32 float32-divide:
    preamble: |
      #ifndef ISO_ROUNDED_DIVIDE
      #error "build with -cl-fp32-correctly-rounded-divide-sqrt -DISO_ROUNDED_DIVIDE"
      #endif
    operators:
      Div: {F32: as_uint(as_float($a) / as_float($b))}
      Sqrt: {F32: as_uint(sqrt(as_float($a)))}
