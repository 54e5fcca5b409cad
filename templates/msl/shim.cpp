// Runs a Metal kernel by the native calling convention. The compiler reads the kernel first, through
// -include, and the kernel includes the stand-in for <metal_stdlib>.

// Each buffer attribute has counted once, and the parameter block's came last.
constexpr int parameter_slot = __COUNTER__ - 1;

#undef buffer
#undef constant
#undef device
#undef for
#undef kernel
#undef thread
#undef threadgroup

#include <stdio.h>

namespace shim {
constexpr uint dirt = 0xA5, max_group_bytes = 32 << 10, max_group_arrays = max_group_bytes / 16;
constexpr int ended = 0;  // In place of a barrier's line.

static uint group_size() { return iso_workgroup_size[0] * iso_workgroup_size[1] * iso_workgroup_size[2]; }

static uint3 position(ulong index, const uint *size) {
  return {uint(index % size[0]), uint(index / size[0] % size[1]), uint(index / size[0] / size[1])};
}

void fail(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  fflush(stderr);
  __builtin_trap();
}

static void check_arrival(int line, int first_line, const invocation &arrived) {
  if (line != first_line && !*arrived.stop) fail("the invocations of a threadgroup did not all reach the same barrier");
}

ISOBYTE_PER_GROUP struct {
  struct { char *start, *end; } arrays[max_group_arrays];
  ulong count, bytes;
} group_memory;

void enlist(void *memory, ulong bytes) {
  auto &all = group_memory;
  char *start = static_cast<char *>(__builtin_memset(memory, dirt, bytes));
  if (all.count == 0 || all.arrays[all.count - 1].end != start) {
    if (all.count == max_group_arrays) fail("too many threadgroup arrays");
    all.arrays[all.count++].start = start;
  }
  all.arrays[all.count - 1].end = start + bytes;
  if ((all.bytes += bytes) > max_group_bytes) fail("Metal has 32 KiB of threadgroup memory");
}

static void dirty_group_memory() {
  for (ulong i = 0; i < group_memory.count; i++) {
    auto &array = group_memory.arrays[i];
    __builtin_memset(array.start, dirt, ulong(array.end - array.start));
  }
}
}  // namespace shim

// Each defines wait_at_barrier, and a class `team` that runs threadgroups.
#ifdef ISOBYTE_INVOCATION_THREADS
#include "shim_threads.h"
#else
#include "shim_fibers.h"
#endif

#ifdef ISOBYTE_ENTRY
// The outside runner is part of this file, since -include would give a second one the kernel too.
#include "isobyte_runner.c"
#else
#include <stdint.h>
#endif

extern "C" uint64_t iso_main_scratch() { return shim::team::scratch_bytes(); }

extern "C" void iso_main(void *const *buffers, const uint *params, uint64_t begin, uint64_t end, const volatile uint *stop, void *scratch) {
  using namespace shim;
  if (group_size() > shim_max_threads || shim_max_threads > 1024) fail("the threadgroup is larger than the kernel or Metal allows");
  binding slots[max_slots];
  for (int slot = 0; slot < parameter_slot; slot++) slots[slot] = {buffers[slot]};
  slots[parameter_slot] = {const_cast<uint *>(params)};
  team invocations(scratch);
  for (ulong group = begin; group < end && !*stop; group++) {
    dirty_group_memory();
    invocations.run({slots, stop, position(group, params + 4), {}});
  }
}
