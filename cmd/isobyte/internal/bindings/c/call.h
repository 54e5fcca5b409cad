// One call of a bound function: it checks the arguments, and runs the kernel or the pipeline.
#include "plan.h"

enum { ISO_LEAST_PLAN_WORDS = 1 << 12, ISO_MOST_PLAN_WORDS = 1 << 26 };

// A size that would wrap is too large for any buffer.
static inline __attribute__((unused)) uint64_t iso_size_of(uint64_t count, uint64_t each) {
  return count > UINT64_MAX / each ? UINT64_MAX : count * each;
}

static bool iso_overlap(struct iso_memory a, struct iso_memory b) {
  const uintptr_t from = (uintptr_t)a.data, other = (uintptr_t)b.data;
  return a.bytes && b.bytes && (from <= other ? other - from < a.bytes : from - other < b.bytes);
}

// Uses the caller's memory in place, or a copy if it is misaligned or ends within a word or an element.
static bool iso_take_argument(struct iso_run *run, const struct iso_memory *all, uint32_t i) {
  const struct iso_argument *argument = &run->job->arguments[i];
  const struct iso_memory given = all[i];
  const bool pads = argument->padded && given.bytes <= argument->bounds.max_bytes;
  const uint64_t bytes = pads ? iso_round_up(given.bytes, argument->bounds.element_bytes) : given.bytes;
  if (!iso_check_size(run, &argument->bounds, bytes)) return false;
  if (bytes && !given.data) return iso_refuse(run, "%s is NULL, and not empty. Fix: pass its memory.", argument->bounds.name);
  for (uint32_t j = 0; j < i; j++) {
    const struct iso_argument *other = &run->job->arguments[j];
    if ((argument->writable || other->writable) && iso_overlap(given, all[j])) {
      return iso_refuse(run, "%s and %s share memory. Fix: give each its own; buffers never alias.", other->bounds.name, argument->bounds.name);
    }
  }
  if (bytes && bytes == given.bytes && bytes % 4 == 0 && (uintptr_t)given.data % argument->alignment == 0) {
    run->buffers[i] = (struct iso_buffer){(void *)(uintptr_t)given.data, bytes, true, false};
    return true;
  }
  if (!iso_allocate(run, &run->buffers[i], bytes)) return false;
  if (bytes) memcpy(run->buffers[i].data, given.data, given.bytes);
  return true;
}

static bool iso_run_kernel(struct iso_run *run) {
  const struct iso_step *step = run->job->steps;
  uint64_t groups[3];
  for (int axis = 0; axis < 3; axis++) {
    const uint64_t count = run->counts[axis], each = run->in_invocations ? step->kernel->size[axis] : 1;
    groups[axis] = count / each + (count % each != 0);
  }
  return iso_launch(run, step, groups, &(struct iso_reader){0}, false);
}

static bool iso_run_pipeline(struct iso_run *run) {
  const struct iso_job *job = run->job;
  struct iso_buffer *lengths = &run->buffers[job->argument_count + job->temporary_count], *plan = lengths + 1;
  if (!iso_allocate(run, lengths, sizeof(uint32_t) * job->argument_count)) return false;
  for (uint32_t i = 0; i < job->argument_count; i++) {
    ((uint32_t *)lengths->data)[i] = (uint32_t)(run->buffers[i].bytes / job->arguments[i].bounds.element_bytes);
  }
  for (uint32_t room = ISO_LEAST_PLAN_WORDS; room <= ISO_MOST_PLAN_WORDS;) {
    if (!iso_allocate(run, plan, sizeof(uint32_t) * room)) return false;
    if (!iso_launch(run, job->schedule, (uint64_t[]){1, 1, 1}, &(struct iso_reader){0}, false)) return false;
    const uint32_t *words = plan->data;
    if (words[0] <= room) {
      const struct iso_reader records = {words + 1, words + words[0]};
      return iso_follow(run, records, true) && iso_follow(run, records, false);
    }
    room = words[0];
  }
  return iso_refuse(run, "the pipeline's plan has more than 2^26 words. Fix: take fewer steps in each run, and see that every loop ends.");
}

static void *iso_lead(void *argument) {
  struct iso_run *run = argument;
  (void)(run->job->schedule ? iso_run_pipeline(run) : iso_run_kernel(run));
  return NULL;
}

static uint64_t iso_most_scratch(const struct iso_job *job) {
  uint64_t most = job->schedule ? job->schedule->kernel->scratch_bytes() : 0;
  for (uint32_t i = 0; i < job->step_count; i++) {
    const struct iso_kernel *kernel = job->steps[i].kernel;
    if (kernel && kernel->scratch_bytes() > most) most = kernel->scratch_bytes();
  }
  return most;
}

// A pipeline takes no counts.
static enum iso_status iso_call(const struct iso_job *job, const struct iso_memory *given, const uint64_t *counts, bool in_invocations, char *message) {
  const uint32_t buffer_count = job->argument_count + job->temporary_count + 2;
  struct iso_run run = {.job = job, .counts = counts, .in_invocations = in_invocations, .message = message};
  run.buffers = calloc(buffer_count, sizeof *run.buffers);
  bool well = run.buffers || iso_no_memory(&run);
  for (uint32_t i = 0; well && i < job->argument_count; i++) well = iso_take_argument(&run, given, i);
  if (well && !iso_assemble(&run.team, iso_most_scratch(job), iso_lead, &run)) iso_no_memory(&run);
  for (uint32_t i = 0; run.status == ISO_DONE && i < job->argument_count; i++) {
    if (run.buffers[i].owned && job->arguments[i].writable && given[i].bytes) {
      memcpy((void *)(uintptr_t)given[i].data, run.buffers[i].data, given[i].bytes);
    }
  }
  for (uint32_t i = 0; run.buffers && i < buffer_count; i++) iso_release(&run.buffers[i]);
  free(run.buffers);
  return run.status;
}
