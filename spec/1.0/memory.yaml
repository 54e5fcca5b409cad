# yaml-language-server: $schema=../version.schema.json
# Values are little-endian, with no padding.
types:
  U32: {kind: unsigned, bits: 32, register: U32, doc: An unsigned 32-bit integer.}
  I32: {kind: signed, bits: 32, register: U32, doc: A two's complement 32-bit integer.}
  Bool:
    kind: truth
    bits: 32
    register: Bool
    doc: A truth value. A store writes 0 or 1; a load reads any non-zero word as true.
  U64: {kind: unsigned, bits: 64, register: U64, doc: "An unsigned 64-bit integer: the low word, then the high word."}
  Vec2U32: {kind: unsigned, bits: 32, lanes: 2, register: U32, doc: Two U32 lanes in order.}
  Vec4U32: {kind: unsigned, bits: 32, lanes: 4, register: U32, doc: Four U32 lanes in order.}
  Bytes:
    kind: opaque
    bits: 32
    register: U32
    doc: A buffer element type only. BufLen counts its words; loads, stores and atomics are invalid.

access:
  ReadOnly:
    host: true
    doc: The host gives the length and contents, and the program only loads.
  Uniform:
    host: true
    max_bytes: 65536
    doc: Like ReadOnly, packed like any other buffer, and at most 64 KiB.
  ReadWrite:
    host: true
    stores: true
    atomics: true
    doc: The host gives the length and first contents. All of its bytes are output.
  Workgroup:
    stores: true
    doc: Each workgroup has its own `count` elements, zeroed. It takes no binding.
