# yaml-language-server: $schema=../version.schema.json
# The cast between two scalar types that casts.yaml does not list, by their kinds and widths. So a
# new type has its casts with no row of its own.
conversions:
  unsigned32 signed32:
    unsigned32 signed32: {meaning: a, vectors: [[0xFFFFFFFF, 0xFFFFFFFF], [7, 7]]}
    truth32: {meaning: a != 0, vectors: [[0, 0], [2, 1], [0x80000000, 1]]}
  unsigned32:
    unsigned64 signed64: {meaning: "join(a, 0)", vectors: [[0xFFFFFFFF, 0xFFFFFFFF], [7, 7]]}
  signed32:
    unsigned64 signed64: {meaning: "join(a, -(a >> 31))", vectors: [[7, 7], [-2147483648, -2147483648]]}
  unsigned64 signed64:
    unsigned32 signed32: {meaning: lo(a), vectors: [[0x100000002, 2], [-3, -3]]}
    unsigned64 signed64: {meaning: a, vectors: [[0x100000002, 0x100000002], [-3, -3]]}
    truth32: {meaning: lo(a)|hi(a) != 0, vectors: [[0, 0], [1, 1], [0x100000000, 1]]}
  truth32:
    unsigned32 signed32: {meaning: bit(a), vectors: [[0, 0], [1, 1]]}
    unsigned64 signed64: {meaning: "join(bit(a), 0)", vectors: [[0, 0], [1, 1]]}
    truth32: {meaning: a, vectors: [[0, 0], [1, 1]]}
