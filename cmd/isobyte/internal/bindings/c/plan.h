// Follows a plan, as docs/pipelines.md describes it. A kernel's plan has one dispatch.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "team.h"

enum {
  ISO_MESSAGE_BYTES = 1024,
  ISO_BLOCK_WORDS = 120,
  ISO_GROUPS_WORD = 4,
  ISO_LENGTHS_WORD = 8,
  ISO_VALUE = -1,  // This stands for a buffer's number where the plan gives the contents.
};

enum iso_status { ISO_DONE, ISO_REFUSED, ISO_NO_MEMORY };

// What a kernel takes. A param has an offset in the parameter block.
struct iso_bounds { const char *name; uint32_t element_bytes, offset; uint64_t max_bytes; };
struct iso_kernel { iso_entry *entry; uint64_t (*scratch_bytes)(void); uint32_t size[3], count; const struct iso_bounds *takes; };
struct iso_argument { struct iso_bounds bounds; uint32_t alignment; bool writable, padded; };
struct iso_temporary { uint32_t item_bytes, depth; };
struct iso_step {
  enum { ISO_DISPATCH, ISO_DECLARE, ISO_CLEAR, ISO_REFUSE } kind;
  const struct iso_kernel *kernel;
  const int *buffers;
  const char *message;
};

// The buffers are numbered: the arguments, the temporaries, and the schedule's lengths and plan.
struct iso_job {
  uint32_t argument_count, temporary_count, step_count;
  const struct iso_argument *arguments;
  const struct iso_temporary *temporaries;
  const struct iso_step *steps, *schedule;
};

struct iso_memory { const void *data; uint64_t bytes; };
struct iso_buffer { void *data; uint64_t bytes; bool live, owned; };

struct iso_run {
  const struct iso_job *job;
  const uint64_t *counts;
  bool in_invocations;
  struct iso_buffer *buffers;
  struct iso_team team;
  enum iso_status status;
  char *message;
};

struct iso_reader { const uint32_t *next, *end; };

__attribute__((format(printf, 2, 3))) static bool iso_refuse(struct iso_run *run, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(run->message, ISO_MESSAGE_BYTES, format, values);
  va_end(values);
  run->status = ISO_REFUSED;
  return false;
}

static bool iso_no_memory(struct iso_run *run) {
  iso_refuse(run, "the system has no memory or thread left for the run. Fix: split the data.");
  run->status = ISO_NO_MEMORY;
  return false;
}

static bool iso_damaged(struct iso_run *run) {
  return iso_refuse(run, "the pipeline's schedule wrote a damaged plan. Fix: convert the pipeline from its text again.");
}

static void iso_release(struct iso_buffer *buffer) {
  if (buffer->owned) free(buffer->data);
  *buffer = (struct iso_buffer){0};
}

// Gives a buffer zeros of its own. A kernel may read whole words, and the first element of an empty buffer.
static bool iso_allocate(struct iso_run *run, struct iso_buffer *buffer, uint64_t bytes) {
  iso_release(buffer);
  *buffer = (struct iso_buffer){calloc(bytes / 16 + 1, 16), bytes, true, true};
  return buffer->data || iso_no_memory(run);
}

static bool iso_check_size(struct iso_run *run, const struct iso_bounds *bounds, uint64_t bytes) {
  if (bytes > bounds->max_bytes) {
    return iso_refuse(run, "%s has more than %" PRIu64 " bytes. Fix: split it.", bounds->name, bounds->max_bytes);
  }
  return bytes % bounds->element_bytes == 0 ||
         iso_refuse(run, "%s has %" PRIu64 " bytes, and each element %" PRIu32 ". Fix: pad it to %" PRIu64 " bytes.", bounds->name, bytes,
                    bounds->element_bytes, iso_round_up(bytes, bounds->element_bytes));
}

// Multiplies the counts, unless an id or their product would wrap.
static bool iso_count_groups(struct iso_run *run, const uint64_t counts[3], const uint32_t size[3], uint64_t *product) {
  *product = counts[0] && counts[1] && counts[2];
  for (int axis = 0; axis < 3 && *product; axis++) {
    const uint64_t most = size[axis] == 1 ? UINT32_MAX : (UINT64_C(1) << 32) / size[axis];
    if (counts[axis] > most) {
      return iso_refuse(run, "%" PRIu64 " workgroups on axis %c give ids past 2^32-1. Fix: use at most %" PRIu64 " on that axis.",
                        counts[axis], "xyz"[axis], most);
    }
    if (__builtin_mul_overflow(*product, counts[axis], product)) return iso_refuse(run, "the grid has 2^64 workgroups or more. Fix: use fewer.");
  }
  return true;
}

static const uint32_t *iso_take(struct iso_reader *reader, uint32_t words) {
  if (reader->end - reader->next < words) return NULL;
  reader->next += words;
  return reader->next - words;
}

// The reader has the step's values. Here and below, a dry run only checks.
static bool iso_launch(struct iso_run *run, const struct iso_step *step, const uint64_t counts[3], struct iso_reader *reader, bool dry) {
  const struct iso_kernel *kernel = step->kernel;
  uint32_t block[ISO_BLOCK_WORDS] = {0}, bound = 0;
  void *addresses[ISO_BLOCK_WORDS];
  for (uint32_t i = 0; i < kernel->count; i++) {
    const struct iso_bounds *taken = &kernel->takes[i];
    struct iso_buffer buffer = {.bytes = taken->element_bytes};
    if (step->buffers[i] != ISO_VALUE) {
      buffer = run->buffers[step->buffers[i]];
    } else {
      buffer.data = (void *)(uintptr_t)iso_take(reader, (taken->element_bytes + 3) / 4);
      buffer.live = buffer.data != NULL;
    }
    if (!buffer.live) return iso_damaged(run);
    if (!iso_check_size(run, taken, buffer.bytes)) return false;
    if (taken->offset) {
      memcpy((char *)block + taken->offset, buffer.data, taken->element_bytes);
    } else {
      block[ISO_LENGTHS_WORD + bound] = (uint32_t)(buffer.bytes / taken->element_bytes);
      addresses[bound++] = buffer.data;
    }
  }
  uint64_t groups;
  if (!iso_count_groups(run, counts, kernel->size, &groups)) return false;
  for (int axis = 0; axis < 3; axis++) block[ISO_GROUPS_WORD + axis] = (uint32_t)counts[axis];
  if (!dry && groups) iso_share(&run->team, (struct iso_dispatch){kernel->entry, addresses, block, groups});
  return true;
}

static void iso_end_temporaries(struct iso_run *run, uint32_t depth) {
  for (uint32_t i = 0; i < run->job->temporary_count; i++) {
    if (run->job->temporaries[i].depth >= depth) iso_release(&run->buffers[run->job->argument_count + i]);
  }
}

static bool iso_take_step(struct iso_run *run, const struct iso_step *step, struct iso_reader *reader, bool dry) {
  if (step->kind == ISO_REFUSE) {
    return iso_refuse(run, "the pipeline refuses its input: %.800s. Fix: give it lengths and params that pass this assert.", step->message);
  }
  if (step->kind == ISO_DISPATCH) {
    const uint32_t *groups = iso_take(reader, 3);
    return groups ? iso_launch(run, step, (uint64_t[]){groups[0], groups[1], groups[2]}, reader, dry) : iso_damaged(run);
  }
  struct iso_buffer *buffer = &run->buffers[step->buffers[0]];
  if (step->kind == ISO_CLEAR) {
    if (!buffer->live) return iso_damaged(run);
    if (!dry) memset(buffer->data, 0, buffer->bytes);
    return true;
  }
  const struct iso_temporary *temporary = &run->job->temporaries[(uint32_t)step->buffers[0] - run->job->argument_count];
  const uint32_t *length = iso_take(reader, 1);
  if (!length) return iso_damaged(run);
  iso_end_temporaries(run, temporary->depth);
  *buffer = (struct iso_buffer){.bytes = (uint64_t)*length * temporary->item_bytes, .live = true};
  return dry || iso_allocate(run, buffer, buffer->bytes);
}

static bool iso_follow(struct iso_run *run, struct iso_reader reader, bool dry) {
  bool well = true;
  while (well && reader.next < reader.end) {
    const uint32_t index = *reader.next++;
    well = index < run->job->step_count ? iso_take_step(run, &run->job->steps[index], &reader, dry) : iso_damaged(run);
  }
  iso_end_temporaries(run, 0);
  return well;
}
