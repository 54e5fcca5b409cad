# yaml-language-server: $schema=../target.schema.json
name: go
claims: "1.2"
edition: 2
description: Go that spreads workgroups over goroutines, with no C compiler
model: go
extension: .go
entry: Run
abi: 2
keywords: [go/keywords.txt]
slots: dense
nesting: 200
# Go zeroes its own arrays, checks its own indexes, and never loads a value twice.
passes: [unwrap-whiles, unroll-loops, version-workgroups, invocation-loops, version-loops, poll-stop]
options: [wide-offsets, lockstep]
module: go/module.go.tmpl
helpers: [go/helpers.go.tmpl]
# The overlay makes a module of the build's folder, with the kernel and the mapping of memory as packages in it.
files: [go/runner.go, go/unix.go.tmpl, go/windows.go.tmpl, go/runner.mod, go/overlay.json]
run:
  name: go
  runner: command
  abi: 2
  build: [go, build, -overlay=overlay.json, -trimpath, -buildvcs=false, -gcflags=-dwarf=false, -ldflags=-s -w, -o, $output, runner.go]
  command: [$output]

types:
  U32: {name: uint32}
  Bool: {name: bool}
  U64: {name: uint64}
  # Go keeps small structs in registers, and arrays in memory.
  Vec2U32: {name: Vec2}
  Vec4U32: {name: Vec4}
  U8: {name: uint8}
  U16: {name: uint16}
  F32: {name: float32}
# Literals are untyped, so each result states its type.
define: var $r $type = $value
discard: _ = $r

declarations:
  globals:
    Constant: var $buffer = [$count]$type{$values}
  parameters:
    ReadOnly Uniform ReadWrite AtomicReadWrite: $buffer []$type,
    Parameter: $buffer [$count]uint32,
  lengths:
    ReadOnly Uniform ReadWrite AtomicReadWrite: lengths = append(lengths, len($buffer))
    Parameter: copy(params[$slot:], $buffer[:])
  arguments:
    ReadOnly Uniform ReadWrite AtomicReadWrite Parameter: $buffer,
  views:
    ReadOnly Uniform ReadWrite AtomicReadWrite: view[$type](buffers[$slot], block[8+$slot]),
    Parameter: "[$count]uint32(block[$slot:]),"
  locals:
    Workgroup AtomicWorkgroup Private: var $buffer [$count]$type

statements:
  Let: var $r $type = $value
  Assign: $variable = $value
  Store:
    bare: $buffer[$index] = $value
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
    for $r := uint32($from); $r < $to; $r++ {
    	$body
    }
  Return: return
  Break: break

expressions:
  LitU32: ${n.literal}
  LitBool: {"False": "false", "True": "true"}
  LitU64: ${n.literal}
  Var: $variable
  Load:
    emit: |
      var $r $type
      if $index < $length {
      	$r = $buffer[$index]
      }
    bare: $buffer[$index]
  BufLen: params[$n]
  WorkgroupId: group[$n]
  NumWorkgroups: params[$n]
  Select: |
    var $r $type = $b
    if $cond {
    	$r = $a
    }

operators:
  Add:
    U32 U64 F32: $a + $b
  Sub:
    U32 U64 F32: $a - $b
  # Go may fuse a product with a sum, unless it is converted first.
  Mul:
    U32 U64: $a * $b
    F32: float32($a * $b)
  Div:
    U32 U64: {emit: "divide[$type]($a, $b)", bare: $a / $b}
    I32: {emit: "divideSigned($a, $b)", bare: uint32(signed($a) / signed($b))}
    F32: float32($a / $b)
  Mod:
    U32 U64: {emit: "$a % max($b, 1)", bare: $a % $b}
    I32: {emit: "remainderSigned($a, $b)", bare: uint32(signed($a) % signed($b))}
  BitAnd: $a & $b
  BitOr: $a | $b
  BitXor: $a ^ $b
  # A mask costs nothing, and spares Go its own test for a large count.
  Shl:
    U32: $a << ($b & 31)
    U64: $a << ($b & 63)
  Shr:
    U32: $a >> ($b & 31)
    I32: uint32(signed($a) >> ($b & 31))
    U64: $a >> ($b & 63)
  Eq:
    U32 U64 F32: $a == $b
  Ne:
    U32 U64 F32: $a != $b
  Lt:
    U32 U64 F32: $a < $b
    I32: signed($a) < signed($b)
  Gt:
    U32 U64 F32: $a > $b
    I32: signed($a) > signed($b)
  Le:
    U32 U64 F32: $a <= $b
    I32: signed($a) <= signed($b)
  Ge:
    U32 U64 F32: $a >= $b
    I32: signed($a) >= signed($b)
  And: $a != 0 && $b != 0
  Or: $a != 0 || $b != 0
  Min:
    U32 U64 F32: min($a, $b)
    I32: uint32(min(signed($a), signed($b)))
  Max:
    U32 U64 F32: max($a, $b)
    I32: uint32(max(signed($a), signed($b)))
  RotateLeft:
    U32: bits.RotateLeft32($a, int($b&31))
    U64: bits.RotateLeft64($a, int($b&63))
  RotateRight:
    U32: bits.RotateLeft32($a, -int($b&31))
    U64: bits.RotateLeft64($a, -int($b&63))
  MulHigh:
    U32: uint32(uint64($a) * uint64($b) >> 32)
    U64: $r, _ := bits.Mul64($a, $b)
  AbsDiff: {by: expansion}
  SaturatingAdd: {by: expansion}
  SaturatingSub: {by: expansion}
  Negate:
    U32 U64 F32: -$a
  BitNot: ^$a
  LogicalNot: $a == 0
  Popcount:
    U32: uint32(bits.OnesCount32($a))
    U64: uint32(bits.OnesCount64($a))
  Clz:
    U32: uint32(bits.LeadingZeros32($a))
    U64: uint32(bits.LeadingZeros64($a))
  Ctz:
    U32: uint32(bits.TrailingZeros32($a))
    U64: uint32(bits.TrailingZeros64($a))
  ReverseBits: bits.Reverse32($a)
  Fma:
    F32: fused($a, $b, $c)
  Sqrt:
    F32: float32(math.Sqrt(float64($a)))
  Floor:
    F32: float32(math.Floor(float64($a)))
  Ceil:
    F32: float32(math.Ceil(float64($a)))
  Trunc:
    F32: float32(math.Trunc(float64($a)))
  RoundEven:
    F32: float32(math.RoundToEven(float64($a)))

casts:
  U32:
    Bool: $a != 0
    U64: uint64($a)
    F32: float32($a)
    other: {by: expansion}
  I32:
    U64: uint64(signed($a))
    F32: float32(signed($a))
    other: {by: expansion}
  Bool: {U32: bit($a), other: {by: expansion}}
  U64:
    U32: uint32($a)
    F32: float32($a)
    other: {by: expansion}
  Vec2U32: {by: expansion}
  Vec4U32: {by: expansion}
  F32:
    U32: floatToUnsigned(math.Float32bits($a))
    I32: floatToSigned(math.Float32bits($a))

# One goroutine runs a whole workgroup, so atomics on workgroup memory are plain arithmetic.
atomics:
  Add:
    ReadWrite: {bare: "atomic.AddUint32(&$buffer[$index], $value) - $value"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = $r + $value
  Or:
    ReadWrite: {bare: "atomic.OrUint32(&$buffer[$index], $value)"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = $r | $value
  And:
    ReadWrite: {bare: "atomic.AndUint32(&$buffer[$index], $value)"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = $r & $value
  Xor:
    ReadWrite: {bare: "update(&$buffer[$index], func(old uint32) uint32 { return old ^ $value })"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = $r ^ $value
  Min:
    ReadWrite: {bare: "update(&$buffer[$index], func(old uint32) uint32 { return min(old, $value) })"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = min($r, $value)
  Max:
    ReadWrite: {bare: "update(&$buffer[$index], func(old uint32) uint32 { return max(old, $value) })"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = max($r, $value)
  Exchange:
    ReadWrite: {bare: "atomic.SwapUint32(&$buffer[$index], $value)"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        $buffer[$index] = $value
  CompareExchange:
    ReadWrite: {bare: "compareExchange(&$buffer[$index], $expected, $value)"}
    Workgroup:
      bare: |
        $r := $buffer[$index]
        if $r == $expected {
        	$buffer[$index] = $value
        }

lowered:
  Not: "!$a"
  Both: $a && $b
  Either: $a || $b
  Join: uint64($b)<<32 | uint64($a)
  High: uint32($a >> 32)
  Pack2: $r := Vec2{$a, $b}
  Pack4: $r := Vec4{$a, $b, $c, $d}
  Unpack: $a.W$n
  Widen: uint32($a)
  Shorten: $type($a)
  AsFloat: math.Float32frombits($a)
  AsBits: math.Float32bits($a)
  Forever: |
    for {
    	$body
    }
  Stopped: stop.Load()
