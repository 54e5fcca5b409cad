// Runs the invocations of a threadgroup in turns on one thread.
//
// They share the thread's stack, so a kernel's frame may be of any size: at a barrier an
// invocation's part of the stack is copied out, and it is copied back when its turn comes again.
#include <setjmp.h>

#ifdef _WIN64
// Given a frame, Windows would unwind to it, through frames that may be another invocation's by then.
#define _setjmp(place) _setjmp(place, nullptr)
#define _longjmp longjmp
#endif

#define ISOBYTE_OWN_FRAME __attribute__((noinline)) static

namespace shim {
struct fiber : invocation {
  jmp_buf resume, *scheduler;
  char *stack_top, *saved;
  ulong saved_bytes;
  int line;
};

ISOBYTE_OWN_FRAME void save_stack(fiber &self) {
  ulong bytes = ulong(self.stack_top - static_cast<char *>(__builtin_frame_address(0)));
  if (bytes != self.saved_bytes && !(self.saved = static_cast<char *>(__builtin_realloc(self.saved, bytes)))) fail("out of memory");
  __builtin_memcpy(self.saved, self.stack_top - bytes, self.saved_bytes = bytes);
}

__attribute__((noinline)) void wait_at_barrier(int line) {
  fiber &self = *static_cast<fiber *>(current);
  self.line = line;
  if (_setjmp(self.resume) == 0) {
    save_stack(self);
    _longjmp(*self.scheduler, 1);
  }
}

ISOBYTE_OWN_FRAME void run_to_end(fiber &self) {
  iso_main();
  self.line = ended;
  _longjmp(*self.scheduler, 1);
}

// Its own frame is above the part that is saved, and is never returned to.
ISOBYTE_OWN_FRAME void start(fiber &self) {
  self.stack_top = static_cast<char *>(__builtin_frame_address(0));
  run_to_end(self);
}

ISOBYTE_OWN_FRAME void restore_stack(fiber &self, volatile char *gap) {
  *gap = 0;
  __builtin_memcpy(self.stack_top - self.saved_bytes, self.saved, self.saved_bytes);
  _longjmp(self.resume, 1);
}

// The gap puts restore_stack's frame below the part that it overwrites.
ISOBYTE_OWN_FRAME void resume(fiber &self) { restore_stack(self, static_cast<char *>(__builtin_alloca(self.saved_bytes + 1024))); }

ISOBYTE_OWN_FRAME void take_turn(fiber &next, bool is_first) {
  jmp_buf scheduler;
  current = &next, next.scheduler = &scheduler;
  if (_setjmp(scheduler) == 0) (is_first ? start : resume)(next);
}

// Leaves no zeros where the first invocation's private arrays will lie.
ISOBYTE_OWN_FRAME void dirty_stack() {
  char below[64 << 10];
  __asm__ volatile("" : : "r"(__builtin_memset(below, dirt, sizeof below)) : "memory");
}

class team {
  fiber *const fibers;
  const uint size = group_size();

 public:
  static ulong scratch_bytes() { return group_size() * sizeof(fiber); }

  explicit team(void *scratch) : fibers(static_cast<fiber *>(scratch)) {
    for (uint i = 0; i < size; i++) fibers[i].saved = nullptr, fibers[i].saved_bytes = 0, fibers[i].local = position(i, iso_workgroup_size);
    dirty_stack();
  }

  ~team() {
    for (uint i = 0; i < size; i++) __builtin_free(fibers[i].saved);
  }

  // The order of turns flips after each barrier and from one threadgroup to the next, so that
  // nothing can lean on it.
  void run(const invocation &shared) {
    for (ulong round = 0; !*shared.stop; round++) {
      bool backward = (round + shared.group.x) % 2 == 0;
      const fiber &first = fibers[backward ? size - 1 : 0];
      for (uint turn = 0; turn < size; turn++) {
        fiber &next = fibers[backward ? size - 1 - turn : turn];
        next.slots = shared.slots, next.stop = shared.stop, next.group = shared.group;
        take_turn(next, round == 0);
        check_arrival(next.line, first.line, next);
      }
      if (first.line == ended) return;
    }
  }
};
}  // namespace shim
