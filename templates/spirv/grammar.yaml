# The part of SPIR-V 1.3 that the target uses: each number, and the operands that follow it.

# Magic number, version, generator, bound, schema.
header: [0x07230203, 0x00010300, 0, bound, 0]
# The specification's universal limit; a driver may refuse a module past it, or worse.
max_bound: 4194303

sections:
  capabilities:
    OpCapability: 17 Capability
  extensions:
    OpExtension: 10 string
  imports:
    OpExtInstImport: 11 result string
  entries:
    OpMemoryModel: 14 AddressingModel MemoryModel
    OpEntryPoint: 15 ExecutionModel id string id*
  modes:
    OpExecutionMode: 16 id ExecutionMode
  names:
    OpName: 5 id string
  decorations:
    OpDecorate: 71 id Decoration
    OpMemberDecorate: 72 id number Decoration
  globals:
    OpTypeVoid: 19 unique
    OpTypeBool: 20 unique
    OpTypeInt: 21 unique number number
    OpTypeFloat: 22 unique number
    OpTypeVector: 23 unique id number
    OpTypeArray: 28 unique id id
    # These two carry layout decorations, which are part of the type.
    OpTypeRuntimeArray: 29 result id
    OpTypeStruct: 30 result id*
    OpTypePointer: 32 unique StorageClass id
    OpTypeFunction: 33 unique id id*
    OpConstantTrue: 41 id unique
    OpConstantFalse: 42 id unique
    OpConstant: 43 id unique wide*
    OpConstantComposite: 44 id unique id*
    OpConstantNull: 46 id unique
    OpVariable: 59 id result StorageClass id*
  # The function's first label and all its variables go here too.
  function:
    OpFunction: 54 id result FunctionControl id
  code:
    OpExtInst: 12 id result id GLSLstd450 id*
    OpFunctionEnd: 56
    OpLoad: 61 id result id
    OpStore: 62 id id
    OpAccessChain: 65 id result id id*
    OpCompositeConstruct: 80 id result id*
    OpCompositeExtract: 81 id result id number*
    OpUConvert: 113 id result id
    OpBitcast: 124 id result id
    OpSNegate: 126 id result id
    OpIAdd: 128 id result id id
    OpFAdd: 129 id result id id
    OpISub: 130 id result id id
    OpFSub: 131 id result id id
    OpIMul: 132 id result id id
    OpFMul: 133 id result id id
    OpUDiv: 134 id result id id
    OpFDiv: 136 id result id id
    OpUMod: 137 id result id id
    OpUMulExtended: 151 id result id id
    OpLogicalOr: 166 id result id id
    OpLogicalAnd: 167 id result id id
    OpLogicalNot: 168 id result id
    OpSelect: 169 id result id id id
    OpIEqual: 170 id result id id
    OpINotEqual: 171 id result id id
    OpUGreaterThan: 172 id result id id
    OpSGreaterThan: 173 id result id id
    OpUGreaterThanEqual: 174 id result id id
    OpSGreaterThanEqual: 175 id result id id
    OpULessThan: 176 id result id id
    OpSLessThan: 177 id result id id
    OpULessThanEqual: 178 id result id id
    OpSLessThanEqual: 179 id result id id
    OpShiftRightLogical: 194 id result id id
    OpShiftRightArithmetic: 195 id result id id
    OpShiftLeftLogical: 196 id result id id
    OpBitwiseOr: 197 id result id id
    OpBitwiseXor: 198 id result id id
    OpBitwiseAnd: 199 id result id id
    OpNot: 200 id result id
    OpBitReverse: 204 id result id
    OpBitCount: 205 id result id
    OpControlBarrier: 224 id:Scope id:Scope id:MemorySemantics
    OpAtomicExchange: 229 id result id id:Scope id:MemorySemantics id
    OpAtomicCompareExchange: 230 id result id id:Scope id:MemorySemantics id:MemorySemantics id id
    OpAtomicIAdd: 234 id result id id:Scope id:MemorySemantics id
    OpAtomicSMin: 236 id result id id:Scope id:MemorySemantics id
    OpAtomicUMin: 237 id result id id:Scope id:MemorySemantics id
    OpAtomicSMax: 238 id result id id:Scope id:MemorySemantics id
    OpAtomicUMax: 239 id result id id:Scope id:MemorySemantics id
    OpAtomicAnd: 240 id result id id:Scope id:MemorySemantics id
    OpAtomicOr: 241 id result id id:Scope id:MemorySemantics id
    OpAtomicXor: 242 id result id id:Scope id:MemorySemantics id
    OpPhi: 245 id result id*
    OpLoopMerge: 246 id id LoopControl
    OpSelectionMerge: 247 id SelectionControl
    OpLabel: 248 result
    OpBranch: 249 id
    OpBranchConditional: 250 id id id
    OpReturn: 253
    OpGroupNonUniformBallot: 339 id result id:Scope id
    OpGroupNonUniformShuffle: 345 id result id:Scope id id
    OpSDot: 4450 id result id id PackedVectorFormat
    OpUDot: 4451 id result id id PackedVectorFormat

enums:
  Capability:
    Shader: 1
    Int64: 11
    Int16: 22
    Int8: 39
    GroupNonUniform: 61
    GroupNonUniformBallot: 64
    GroupNonUniformShuffle: 65
    StorageBuffer16BitAccess: 4433
    StorageBuffer8BitAccess: 4448
    SignedZeroInfNanPreserve: 4466
    RoundingModeRTE: 4467
    DotProductInput4x8BitPacked: 6018
    DotProduct: 6019
  PackedVectorFormat: {PackedVectorFormat4x8Bit: 0}
  AddressingModel: {Logical: 0}
  MemoryModel: {GLSL450: 1}
  ExecutionModel: {GLCompute: 5}
  ExecutionMode: {LocalSize: 17 number number number, SignedZeroInfNanPreserve: 4461 number, RoundingModeRTE: 4462 number}
  StorageClass: {Input: 1, Uniform: 2, Workgroup: 4, Private: 6, Function: 7, StorageBuffer: 12}
  Decoration:
    Block: 2
    ArrayStride: 6 number
    BuiltIn: 11 BuiltIn
    Coherent: 23
    NonWritable: 24
    Binding: 33 number
    DescriptorSet: 34 number
    Offset: 35 number
    NoContraction: 42
  BuiltIn: {WorkgroupId: 26, LocalInvocationId: 27, SubgroupId: 40, SubgroupLocalInvocationId: 41}
  FunctionControl: {None: 0}
  LoopControl: {None: 0}
  SelectionControl: {None: 0}
  Scope: {Device: 1, Workgroup: 2, Subgroup: 3}
  MemorySemantics: {Relaxed: 0, AcquireRelease: 0x8, UniformMemory: 0x40, WorkgroupMemory: 0x100}
  GLSLstd450: {InverseSqrt: 32, UMin: 38, SMin: 39, UMax: 41, SMax: 42, Fma: 50, FindILsb: 73, FindUMsb: 75}
