# yaml-language-server: $schema=../target.schema.json
name: cuda
claims: "1.2"
edition: 2
description: CUDA C++
# Both are C with ids, barriers and atomics, so only the rows that differ stand here.
extends: opencl
model: cuda
extension: .cu
abi: 2
keywords: [c/keywords.txt, c/library.txt, cuda/cpp.txt, cuda/keywords.txt]
settings: []
reserved: [sm_*, compute_*]
module: cuda/module.cu
helpers: [cuda/floats.cu]
run: {name: nvrtc, runner: nvrtc}

types:
  U64: {zero: 0ull}
  Vec2U32: {zero: "make_uint2(0u, 0u)"}
  Vec4U32: {zero: "make_uint4(0u, 0u, 0u, 0u)"}

declarations:
  globals:
    Constant: __constant__ const $type $buffer[$count] = {$values};
  parameters:
    ReadOnly Uniform: const $type *__restrict__ $buffer,
    ReadWrite AtomicReadWrite: $type *$buffer,
  locals:
    Workgroup AtomicWorkgroup: __shared__ __align__(16) $type $buffer[$count];
    Private: $type $buffer[$count];

statements:
  Loop: |
    for (u32 $r = $from; $r < $to; $r++) {
      $body
    }
  # It orders both global and shared memory within the block.
  Barrier: __syncthreads();

expressions:
  LitU64: ${n.literal}ull
  BufLen: iso_params.word[$n]
  WorkgroupId: iso_params.word[$n] + blockIdx.${n.letter}
  LocalId: threadIdx.${n.letter}
  NumWorkgroups: iso_params.word[$n]

operators:
  Div:
    U64: {emit: "$b == 0ull ? 0ull : $a / max($b, 1ull)", bare: $a / $b}
    F32: iso_div($a, $b)
  Mod:
    U64: {emit: "$a % max($b, 1ull)", bare: $a % $b}
  Shl:
    U32: {emit: $a << ($b & 31u), bare: $a << $b}
    U64: {emit: $a << ($b & 63u), bare: $a << $b}
  Shr:
    U32: {emit: $a >> ($b & 31u), bare: $a >> $b}
    I32: (u32)((i32)$a >> ($b & 31u))
    U64: {emit: $a >> ($b & 63u), bare: $a >> $b}
  RotateLeft:
    U32: __funnelshift_l($a, $a, $b)
    U64: {by: expansion}
  RotateRight:
    U32: __funnelshift_r($a, $a, $b)
    U64: {by: expansion}
  MulHigh:
    U32: __umulhi($a, $b)
    U64: __umul64hi($a, $b)
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Popcount:
    U32: (u32)__popc($a)
    U64: (u32)__popcll($a)
  Clz:
    U32: (u32)__clz((i32)$a)
    U64: (u32)__clzll((long long)$a)
  Ctz:
    U32: (u32)__clz((i32)__brev($a))
    U64: (u32)__clzll((long long)__brevll($a))
  ReverseBits: __brev($a)
  DotBytes:
    U32: __dp4a($a, $b, 0u)
    I32: (u32)__dp4a((i32)$a, (i32)$b, 0)
  Add:
    F32: iso_add($a, $b)
  Sub:
    F32: iso_sub($a, $b)
  Mul:
    F32: iso_mul($a, $b)
  Fma:
    F32: iso_fma($a, $b, $c)
  Negate:
    F32: iso_negate($a)
  Bits:
    F32: "iso_nan($a, $a) != 0u ? 0x7FC00000u : $a"
  Encode:
    F32: "iso_nan($a, $a) != 0u ? 0x7FC00000u : $a"
  Abs:
    F32: iso_abs($a)
  Sqrt:
    F32: iso_sqrt($a)
  Floor:
    F32: iso_floor($a)
  Ceil:
    F32: iso_ceil($a)
  Trunc:
    F32: iso_trunc($a)
  RoundEven:
    F32: iso_round_even($a)
  Eq:
    F32: iso_eq($a, $b) != 0u
  Ne:
    F32: iso_eq($a, $b) == 0u
  Lt:
    F32: iso_lt($a, $b) != 0u
  Gt:
    F32: iso_lt($b, $a) != 0u
  Le:
    F32: iso_le($a, $b) != 0u
  Ge:
    F32: iso_le($b, $a) != 0u
  # iso_nan gives all ones, which is a NaN, when either operand is one.
  Min:
    F32: iso_min_number($a, $b) | iso_nan($a, $b)
  Max:
    F32: iso_max_number($a, $b) | iso_nan($a, $b)

casts:
  U32: {F32: iso_from_u32($a)}
  I32: {F32: iso_from_i32($a)}
  U64: {F32: iso_from_u64($a)}
  F32:
    U32: iso_to_u32($a)
    I32: iso_to_i32($a)
    U64: "iso_nan($a, $a) != 0u ? 0ull : iso_to_u64($a)"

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
    ReadWrite Workgroup: {bare: "atomicMin(&$buffer[$index], $value)"}
    ReadWrite.I32 Workgroup.I32: {bare: "(u32)atomicMin((i32 *)&$buffer[$index], (i32)$value)"}
  Max:
    ReadWrite Workgroup: {bare: "atomicMax(&$buffer[$index], $value)"}
    ReadWrite.I32 Workgroup.I32: {bare: "(u32)atomicMax((i32 *)&$buffer[$index], (i32)$value)"}
  Exchange:
    bare: atomicExch(&$buffer[$index], $value)
  CompareExchange:
    bare: atomicCAS(&$buffer[$index], $expected, $value)

lowered:
  Pack2: make_uint2($a, $b)
  Pack4: make_uint4($a, $b, $c, $d)
  AddDot: __dp4a($a, $b, $c)
  AddSignedDot: (u32)__dp4a((i32)$a, (i32)$b, (i32)$c)

features:
  # The function takes its lane modulo 32.
  subgroups32:
    lowered:
      SubgroupShuffle: __shfl_sync(0xffffffffu, $value, (i32)$lane)
      SubgroupBallot: __ballot_sync(0xffffffffu, $cond)
