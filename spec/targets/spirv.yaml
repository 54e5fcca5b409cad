# yaml-language-server: $schema=../target.schema.json
name: spirv
claims: "1.2"
edition: 2
description: SPIR-V 1.3 for Vulkan 1.1
format: instructions
caveats:
  - On lavapipe a host of your own must set LP_NATIVE_VECTOR_WIDTH=128, as the runner does.
model: spirv
extension: .spv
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
# SwiftShader's compile time doubles with each branch in a loop, unless there are shortcuts.
# NVIDIA's assembler drops negations before a minimum or a maximum.
passes: [unroll-for-registers, return-flag, hide-negations, zero-workgroup, zero-private, shortcuts]
# Vulkan binds under 4 GiB, and reads an index as signed.
options: [short-buffers, split-u64]
grammar: spirv/grammar.yaml
module: spirv/module.spvasm
helpers: [spirv/helpers.spvasm]
run: {name: vulkan, runner: vulkan}
opinions:
  - {name: spirv-val, runner: none, build: [spirv-val, --target-env, vulkan1.1, $source]}
  - {name: layers, runner: vulkan, validate: true}
  - {name: swiftshader, runner: vulkan, driver: swiftshader}

types:
  U32: {name: "%uint", block: "%uint_block"}
  Bool: {name: "%bool", block: "%uint_block"}
  Vec2U32: {name: "%uint2", block: "%uint2_block"}
  Vec4U32: {name: "%uint4", block: "%uint4_block"}
declare: OpName $r "$r"

declarations:
  buffers:
    ReadOnly Uniform: |
      %pointer = OpTypePointer StorageBuffer ${type.block}
      $buffer = OpVariable %pointer StorageBuffer
      OpName $buffer "$buffer"
      OpDecorate $buffer DescriptorSet 0
      OpDecorate $buffer Binding $slot
      OpDecorate $buffer NonWritable
    # Without Coherent, a barrier need not make one invocation's store visible to another.
    ReadWrite AtomicReadWrite: |
      %pointer = OpTypePointer StorageBuffer ${type.block}
      $buffer = OpVariable %pointer StorageBuffer
      OpName $buffer "$buffer"
      OpDecorate $buffer DescriptorSet 0
      OpDecorate $buffer Binding $slot
      OpDecorate $buffer Coherent
    Workgroup AtomicWorkgroup: |
      %array = OpTypeArray $type $count
      %pointer = OpTypePointer Workgroup %array
      $buffer = OpVariable %pointer Workgroup
      OpName $buffer "$buffer"
    Private: |
      %array = OpTypeArray $type $count
      %pointer = OpTypePointer Function %array
      @function $buffer = OpVariable %pointer Function
      OpName $buffer "$buffer"
    Constant: |
      %array = OpTypeArray $type $count
      %table = OpConstantComposite %array $values
      %pointer = OpTypePointer Private %array
      $buffer = OpVariable %pointer Private %table
      OpName $buffer "$buffer"

statements:
  Let: |
    %pointer = OpTypePointer Function $type
    @function $r = OpVariable %pointer Function
    OpStore $r $value
  Assign: OpStore $variable $value
  Store:
    ReadWrite AtomicReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        OpStore %at $value
    Workgroup AtomicWorkgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        OpStore %at $value
    Private:
      bare: |
        %pointer = OpTypePointer Function $type
        %at = OpAccessChain %pointer $buffer $index
        OpStore %at $value
  If:
    Then: |
      OpSelectionMerge %end None
      OpBranchConditional $cond %then %end
      %then = OpLabel
        $then
        OpBranch %end
      %end = OpLabel
    ThenElse: |
      OpSelectionMerge %end None
      OpBranchConditional $cond %then %else
      %then = OpLabel
        $then
        OpBranch %end
      %else = OpLabel
        $otherwise
        OpBranch %end
      %end = OpLabel
  Loop: |
    OpBranch %start
    %start = OpLabel
    OpBranch %head
    %head = OpLabel
    $r = OpPhi %uint $from %start %next %step
    %more = OpULessThan %bool $r $to
    OpLoopMerge %end$id %step None
    OpBranchConditional %more %pass %end$id
    %pass = OpLabel
      $body
      OpBranch %step
    %step = OpLabel
      %next = OpIAdd %uint $r 1
      OpBranch %head
    %end$id = OpLabel
  Return: OpReturn
  Barrier: OpControlBarrier Workgroup Workgroup AcquireRelease|UniformMemory|WorkgroupMemory
  Break: OpBranch %end$loop

expressions:
  LitU32: $r = OpConstant %uint $n
  LitBool:
    "False": $r = OpConstantFalse %bool
    "True": $r = OpConstantTrue %bool
  LitU64: {by: expansion}
  Var: $r = OpLoad $type $variable
  Load:
    ReadOnly Uniform ReadWrite AtomicReadWrite:
      emit: |
        %inside = OpULessThan %bool $index $length
        OpSelectionMerge %end None
        OpBranchConditional %inside %load %skip
        %load = OpLabel
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        %element = OpLoad $type %at
        OpBranch %end
        %skip = OpLabel
        OpBranch %end
        %end = OpLabel
        %zero = OpConstantNull $type
        $r = OpPhi $type %element %load %zero %skip
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpLoad $type %at
    Workgroup AtomicWorkgroup:
      emit: |
        %inside = OpULessThan %bool $index $length
        OpSelectionMerge %end None
        OpBranchConditional %inside %load %skip
        %load = OpLabel
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        %element = OpLoad $type %at
        OpBranch %end
        %skip = OpLabel
        OpBranch %end
        %end = OpLabel
        %zero = OpConstantNull $type
        $r = OpPhi $type %element %load %zero %skip
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpLoad $type %at
    Private:
      emit: |
        %inside = OpULessThan %bool $index $length
        OpSelectionMerge %end None
        OpBranchConditional %inside %load %skip
        %load = OpLabel
        %pointer = OpTypePointer Function $type
        %at = OpAccessChain %pointer $buffer $index
        %element = OpLoad $type %at
        OpBranch %end
        %skip = OpLabel
        OpBranch %end
        %end = OpLabel
        %zero = OpConstantNull $type
        $r = OpPhi $type %element %load %zero %skip
      bare: |
        %pointer = OpTypePointer Function $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpLoad $type %at
    Constant:
      emit: |
        %inside = OpULessThan %bool $index $length
        OpSelectionMerge %end None
        OpBranchConditional %inside %load %skip
        %load = OpLabel
        %pointer = OpTypePointer Private $type
        %at = OpAccessChain %pointer $buffer $index
        %element = OpLoad $type %at
        OpBranch %end
        %skip = OpLabel
        OpBranch %end
        %end = OpLabel
        %zero = OpConstantNull $type
        $r = OpPhi $type %element %load %zero %skip
      bare: |
        %pointer = OpTypePointer Private $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpLoad $type %at
  BufLen: |
    %pointer = OpTypePointer Uniform %uint
    %at = OpAccessChain %pointer %params ${n.quad} ${n.lane}
    $r = OpLoad %uint %at
  WorkgroupId: |
    %pointer = OpTypePointer Uniform %uint
    %at = OpAccessChain %pointer %params 0 $n
    %first = OpLoad %uint %at
    %ids = OpLoad %uint3 %group
    %own = OpCompositeExtract %uint %ids $n
    $r = OpIAdd %uint %first %own
  LocalId: |
    %ids = OpLoad %uint3 %local
    $r = OpCompositeExtract %uint %ids $n
  NumWorkgroups: |
    %pointer = OpTypePointer Uniform %uint
    %at = OpAccessChain %pointer %params ${n.quad} ${n.lane}
    $r = OpLoad %uint %at
  Select: $r = OpSelect $type $cond $a $b

operators:
  Add: $r = OpIAdd $type $a $b
  Sub: $r = OpISub $type $a $b
  Mul: $r = OpIMul $type $a $b
  # Dividing by 0 is undefined behaviour, so the divisor is made safe first.
  Div:
    U32:
      emit: |
        %divisor = OpExtInst %uint %glsl UMax $b 1
        %quotient = OpUDiv %uint $a %divisor
        %zero = OpIEqual %bool $b 0
        $r = OpSelect %uint %zero 0 %quotient
      bare: $r = OpUDiv %uint $a $b
    I32: {by: expansion}
  Mod:
    U32:
      emit: |
        %divisor = OpExtInst %uint %glsl UMax $b 1
        $r = OpUMod %uint $a %divisor
      bare: $r = OpUMod %uint $a $b
    # Vulkan leaves OpSRem and OpSMod of a negative operand undefined.
    I32: {by: expansion}
  BitAnd: $r = OpBitwiseAnd $type $a $b
  BitOr: $r = OpBitwiseOr $type $a $b
  BitXor: $r = OpBitwiseXor $type $a $b
  # A shift by 32 or more gives an undefined value.
  Shl:
    U32:
      emit: |
        %count = OpBitwiseAnd %uint $b 31
        $r = OpShiftLeftLogical %uint $a %count
      bare: $r = OpShiftLeftLogical %uint $a $b
  Shr:
    U32:
      emit: |
        %count = OpBitwiseAnd %uint $b 31
        $r = OpShiftRightLogical %uint $a %count
      bare: $r = OpShiftRightLogical %uint $a $b
    I32:
      emit: |
        %count = OpBitwiseAnd %uint $b 31
        $r = OpShiftRightArithmetic %uint $a %count
      bare: $r = OpShiftRightArithmetic %uint $a $b
  Eq: $r = OpIEqual %bool $a $b
  Ne: $r = OpINotEqual %bool $a $b
  Lt:
    other: $r = OpULessThan %bool $a $b
    I32: $r = OpSLessThan %bool $a $b
  Gt:
    other: $r = OpUGreaterThan %bool $a $b
    I32: $r = OpSGreaterThan %bool $a $b
  Le:
    other: $r = OpULessThanEqual %bool $a $b
    I32: $r = OpSLessThanEqual %bool $a $b
  Ge:
    other: $r = OpUGreaterThanEqual %bool $a $b
    I32: $r = OpSGreaterThanEqual %bool $a $b
  And: {by: expansion}
  Or: {by: expansion}
  Min:
    U32: $r = OpExtInst %uint %glsl UMin $a $b
    I32: $r = OpExtInst %uint %glsl SMin $a $b
  Max:
    U32: $r = OpExtInst %uint %glsl UMax $a $b
    I32: $r = OpExtInst %uint %glsl SMax $a $b
  RotateLeft: {by: expansion}
  RotateRight: {by: expansion}
  MulHigh:
    U32: |
      %both = OpUMulExtended %product $a $b
      $r = OpCompositeExtract %uint %both 1
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate: $r = OpSNegate $type $a
  BitNot: $r = OpNot $type $a
  LogicalNot: $r = OpIEqual %bool $a 0
  Popcount:
    U32: $r = OpBitCount %uint $a
  # Both scans give -1 for 0.
  Clz:
    U32: |
      %highest = OpExtInst %uint %glsl FindUMsb $a
      $r = OpISub %uint 31 %highest
  Ctz:
    U32: |
      %lowest = OpExtInst %uint %glsl FindILsb $a
      $r = OpExtInst %uint %glsl UMin %lowest 32
  ReverseBits: $r = OpBitReverse %uint $a

casts:
  U32:
    Bool: $r = OpINotEqual %bool $a 0
    other: {by: expansion}
  I32: {by: expansion}
  Bool:
    U32: $r = OpSelect %uint $a 1 0
    other: {by: expansion}
  U64: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}

atomics:
  Add:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicIAdd %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicIAdd %uint %at Workgroup Relaxed $value
  Or:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicOr %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicOr %uint %at Workgroup Relaxed $value
  And:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicAnd %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicAnd %uint %at Workgroup Relaxed $value
  Xor:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicXor %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicXor %uint %at Workgroup Relaxed $value
  Min:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicUMin %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicUMin %uint %at Workgroup Relaxed $value
    ReadWrite.I32:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicSMin %uint %at Device Relaxed $value
    Workgroup.I32:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicSMin %uint %at Workgroup Relaxed $value
  Max:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicUMax %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicUMax %uint %at Workgroup Relaxed $value
    ReadWrite.I32:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicSMax %uint %at Device Relaxed $value
    Workgroup.I32:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicSMax %uint %at Workgroup Relaxed $value
  Exchange:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicExchange %uint %at Device Relaxed $value
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicExchange %uint %at Workgroup Relaxed $value
  CompareExchange:
    ReadWrite:
      bare: |
        %pointer = OpTypePointer StorageBuffer $type
        %at = OpAccessChain %pointer $buffer 0 $index
        $r = OpAtomicCompareExchange %uint %at Device Relaxed Relaxed $value $expected
    Workgroup:
      bare: |
        %pointer = OpTypePointer Workgroup $type
        %at = OpAccessChain %pointer $buffer $index
        $r = OpAtomicCompareExchange %uint %at Workgroup Relaxed Relaxed $value $expected

lowered:
  Not: $r = OpLogicalNot %bool $a
  Both: $r = OpLogicalAnd %bool $a $b
  Either: $r = OpLogicalOr %bool $a $b
  Pack2: $r = OpCompositeConstruct %uint2 $a $b
  Pack4: $r = OpCompositeConstruct %uint4 $a $b $c $d
  Unpack: $r = OpCompositeExtract %uint $a $n
  Forever: |
    OpBranch %head
    %head = OpLabel
    OpLoopMerge %end$id %step None
    OpBranch %pass
    %pass = OpLabel
      $body
      OpBranch %step
    %step = OpLabel
      OpBranch %head
    %end$id = OpLabel
  UniformLoad: |
    %pointer = OpTypePointer Workgroup $type
    %at = OpAccessChain %pointer $buffer $index
    $r = OpLoad $type %at

features:
  # Vulkan has bit counts and scans for 32 bits only, so those stay expansions.
  int64:
    types:
      U64: {name: "%ulong", block: "%ulong_block"}
    expressions:
      LitU64: $r = OpConstant %ulong ${n.low} ${n.high}
    operators:
      Div:
        U64:
          emit: |
            %none = OpConstant %ulong 0 0
            %one = OpConstant %ulong 1 0
            %zero = OpIEqual %bool $b %none
            %divisor = OpSelect %ulong %zero %one $b
            %quotient = OpUDiv %ulong $a %divisor
            $r = OpSelect %ulong %zero %none %quotient
          bare: $r = OpUDiv %ulong $a $b
      Mod:
        U64:
          emit: |
            %one = OpConstant %ulong 1 0
            %divisor = OpExtInst %ulong %glsl UMax $b %one
            $r = OpUMod %ulong $a %divisor
          bare: $r = OpUMod %ulong $a $b
      Shl:
        U64:
          emit: |
            %count = OpBitwiseAnd %uint $b 63
            $r = OpShiftLeftLogical %ulong $a %count
          bare: $r = OpShiftLeftLogical %ulong $a $b
      Shr:
        U64:
          emit: |
            %count = OpBitwiseAnd %uint $b 63
            $r = OpShiftRightLogical %ulong $a %count
          bare: $r = OpShiftRightLogical %ulong $a $b
      Min:
        U64: $r = OpExtInst %ulong %glsl UMin $a $b
      Max:
        U64: $r = OpExtInst %ulong %glsl UMax $a $b
    casts:
      U32:
        U64: $r = OpUConvert %ulong $a
      U64:
        U32: $r = OpUConvert %uint $a
    lowered:
      Join: |
        %low = OpUConvert %ulong $a
        %wide = OpUConvert %ulong $b
        %high = OpShiftLeftLogical %ulong %wide 32
        $r = OpBitwiseOr %ulong %high %low
      High: |
        %shifted = OpShiftRightLogical %ulong $a 32
        $r = OpUConvert %uint %shifted
  float32-normal:
    lowered:
      FlushingAdd: |
        %a = OpBitcast %float $a
        %b = OpBitcast %float $b
        %result = OpFAdd %float %a %b
        OpDecorate %result NoContraction
        $r = OpBitcast %uint %result
      FlushingSub: |
        %a = OpBitcast %float $a
        %b = OpBitcast %float $b
        %result = OpFSub %float %a %b
        OpDecorate %result NoContraction
        $r = OpBitcast %uint %result
      FlushingMul: |
        %a = OpBitcast %float $a
        %b = OpBitcast %float $b
        %result = OpFMul %float %a %b
        OpDecorate %result NoContraction
        $r = OpBitcast %uint %result
  # Vulkan leaves it to the device whether Fma is fused.
  float32-normal float32-normal-fma:
    lowered:
      # Mesa splits one whose factors it knows. The host leaves this word 0.
      Hidden: |
        %pointer = OpTypePointer Uniform %uint
        %at = OpAccessChain %pointer %params 0 3
        %zero = OpLoad %uint %at
        $r = OpBitwiseOr %uint $a %zero
      FlushingFma: |
        %a = OpBitcast %float $a
        %b = OpBitcast %float $b
        %c = OpBitcast %float $c
        %result = OpExtInst %float %glsl Fma %a %b %c
        OpDecorate %result NoContraction
        $r = OpBitcast %uint %result
      RoughReciprocal: |
        %a = OpBitcast %float $a
        %one = OpConstant %float 0x3F800000
        %result = OpFDiv %float %one %a
        $r = OpBitcast %uint %result
      RoughInverseRoot: |
        %a = OpBitcast %float $a
        %result = OpExtInst %float %glsl InverseSqrt %a
        $r = OpBitcast %uint %result
  storage8:
    types:
      U8: {name: "%uchar", block: "%uchar_block"}
    lowered:
      Widen: {U8: $r = OpUConvert %uint $a}
      Shorten: {U8: $r = OpUConvert %uchar $a}
  storage16:
    types:
      U16: {name: "%ushort", block: "%ushort_block"}
    lowered:
      Widen: {U16: $r = OpUConvert %uint $a}
      Shorten: {U16: $r = OpUConvert %ushort $a}
  dot-bytes:
    operators:
      DotBytes:
        U32: $r = OpUDot %dot_result $a $b PackedVectorFormat4x8Bit
        I32: $r = OpSDot %dot_result $a $b PackedVectorFormat4x8Bit
  light-barriers:
    lowered:
      WorkgroupBarrier: OpControlBarrier Workgroup Workgroup AcquireRelease|WorkgroupMemory
  subgroups32:
    lowered:
      SubgroupShuffle: |
        %from = OpBitwiseAnd %uint $lane 31
        $r = OpGroupNonUniformShuffle %shuffled Subgroup $value %from
      SubgroupBallot: |
        %votes = OpGroupNonUniformBallot %ballot Subgroup $cond
        $r = OpCompositeExtract %uint %votes 0
      SubgroupSeat: |
        %number = OpLoad %uint %subgroup
        %place = OpLoad %uint %subgroup_lane
        %first = OpIMul %uint %number 32
        $r = OpIAdd %uint %first %place
