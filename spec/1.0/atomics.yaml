# yaml-language-server: $schema=../version.schema.json
# A meaning gives the element's new value. A vector lists old, value, expected if there is one,
# and the new value.
atomics:
  Add:
    doc: Adds the value, wrapping.
    types:
      U32:
        meaning: old + value
        vectors: [[1, 2, 3], [0xFFFFFFFF, 2, 1]]
  Or:
    doc: Sets the value's bits.
    types:
      U32:
        meaning: old | value
        vectors: [[0xC, 0xA, 0xE]]
  And:
    doc: Keeps only the value's bits.
    types:
      U32:
        meaning: old & value
        vectors: [[0xC, 0xA, 0x8]]
  Xor:
    doc: Flips the value's bits.
    types:
      U32:
        meaning: old ^ value
        vectors: [[0xC, 0xA, 0x6]]
  Min:
    doc: Keeps the lesser.
    types:
      U32:
        meaning: ite(value < old, value, old)
        vectors: [[5, 3, 3], [3, 5, 3], [0x80000000, 1, 1], [1, 0xFFFFFFFF, 1]]
  Max:
    doc: Keeps the greater.
    types:
      U32:
        meaning: ite(value > old, value, old)
        vectors: [[5, 3, 5], [3, 5, 5], [0x80000000, 1, 0x80000000], [1, 0xFFFFFFFF, 0xFFFFFFFF]]
  Exchange:
    doc: Writes the value.
    types:
      U32:
        meaning: value
        vectors: [[5, 3, 3], [0, 0xFFFFFFFF, 0xFFFFFFFF]]
  CompareExchange:
    doc: Writes the value whenever the element equals `expected`; it never fails spuriously.
    compares: true
    types:
      U32:
        meaning: ite(old == expected, value, old)
        vectors: [[5, 9, 4, 5], [5, 9, 5, 9], [0, 1, 0x80000000, 0]]
