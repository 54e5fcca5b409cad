# The integer instructions of SPIR-V 1.3 and GLSL.std.450, in Vulkan's environment. Each has its
# number, against which the target's grammar is checked.
syntax: spirv
# The operands of OpTypeInt.
types:
  bool: [OpTypeBool]
  u32: ["32 0"]
  u64: ["64 0"]
needs:
  PackedVectorFormat4x8Bit OpSDot(u32, u32): dot-bytes
  PackedVectorFormat4x8Bit OpUDot(u32, u32): dot-bytes

generic:
  u32 u64:
    OpSNegate(T) T: {code: 126, meaning: -a}
    OpIAdd(T, T) T: {code: 128, meaning: a + b}
    OpISub(T, T) T: {code: 130, meaning: a - b}
    OpIMul(T, T) T: {code: 132, meaning: a * b}
    OpUDiv(T, T) T: {code: 134, meaning: a / b, undefined: b == 0}
    OpUMod(T, T) T: {code: 137, meaning: a % b, undefined: b == 0}
    OpSelect(bool, T, T) T: {code: 169, meaning: "ite(a, b, c)"}
    OpIEqual(T, T) bool: {code: 170, meaning: a == b}
    OpINotEqual(T, T) bool: {code: 171, meaning: a != b}
    OpUGreaterThan(T, T) bool: {code: 172, meaning: a > b}
    OpUGreaterThanEqual(T, T) bool: {code: 174, meaning: a >= b}
    OpULessThan(T, T) bool: {code: 176, meaning: a < b}
    OpULessThanEqual(T, T) bool: {code: 178, meaning: a <= b}
    OpShiftRightLogical(T, u32) T: {code: 194, meaning: a >> b, undefined: b >= bits}
    OpShiftLeftLogical(T, u32) T: {code: 196, meaning: a << b, undefined: b >= bits}
    OpBitwiseOr(T, T) T: {code: 197, meaning: a | b}
    OpBitwiseXor(T, T) T: {code: 198, meaning: a ^ b}
    OpBitwiseAnd(T, T) T: {code: 199, meaning: a & b}
    OpNot(T) T: {code: 200, meaning: ^a}
    GLSL.std.450 UMin(T, T) T: {code: 38, meaning: "ite(b < a, b, a)"}
    GLSL.std.450 UMax(T, T) T: {code: 41, meaning: "ite(a < b, b, a)"}

operations:
  OpUConvert(u32) u64: {code: 113, meaning: "join(a, 0)"}
  OpUConvert(u64) u32: {code: 113, meaning: lo(a)}
  OpSDiv(u32, u32) u32: {code: 135, meaning: "sdiv(a, b)", undefined: b == 0 || a == sign && ^b == 0}
  # Vulkan, unlike SPIR-V itself, leaves a negative operand undefined.
  OpSRem(u32, u32) u32: {code: 138, meaning: "srem(a, b)", undefined: b == 0 || a|b >= sign}
  OpUMulExtended(u32, u32) u32, u32: {code: 151, meaning: a * b, second: "mulhi(a, b)"}
  OpLogicalOr(bool, bool) bool: {code: 166, meaning: a || b}
  OpLogicalAnd(bool, bool) bool: {code: 167, meaning: a && b}
  OpLogicalNot(bool) bool: {code: 168, meaning: "!a"}
  OpSelect(bool, bool, bool) bool: {code: 169, meaning: a && b || !a && c}
  OpSGreaterThan(u32, u32) bool: {code: 173, meaning: "slt(b, a)"}
  OpSGreaterThanEqual(u32, u32) bool: {code: 175, meaning: "!slt(a, b)"}
  OpSLessThan(u32, u32) bool: {code: 177, meaning: "slt(a, b)"}
  OpSLessThanEqual(u32, u32) bool: {code: 179, meaning: "!slt(b, a)"}
  OpShiftRightArithmetic(u32, u32) u32: {code: 195, meaning: "sar(a, b)", undefined: b >= 32}
  OpBitReverse(u32) u32: {code: 204, meaning: reverse(a)}
  OpBitCount(u32) u32: {code: 205, meaning: popcount(a)}
  GLSL.std.450 SMin(u32, u32) u32: {code: 39, meaning: "ite(slt(b, a), b, a)"}
  GLSL.std.450 SMax(u32, u32) u32: {code: 42, meaning: "ite(slt(a, b), b, a)"}
  GLSL.std.450 FindILsb(u32) u32: {code: 73, meaning: "ite(a == 0, 0xFFFFFFFF, ctz(a))"}
  GLSL.std.450 FindUMsb(u32) u32: {code: 75, meaning: 31 - clz(a)}
  PackedVectorFormat4x8Bit OpSDot(u32, u32) u32:
    code: 4450
    meaning: sar(a<<24, 24)*sar(b<<24, 24) + sar(a<<16, 24)*sar(b<<16, 24) + sar(a<<8, 24)*sar(b<<8, 24) + sar(a, 24)*sar(b, 24)
  PackedVectorFormat4x8Bit OpUDot(u32, u32) u32:
    code: 4451
    meaning: (a&0xFF)*(b&0xFF) + (a>>8&0xFF)*(b>>8&0xFF) + (a>>16&0xFF)*(b>>16&0xFF) + (a>>24)*(b>>24)
