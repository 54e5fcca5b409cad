// The lasting threads that run native kernels.
//
// The first thread leads: it works through a batch of jobs, and opens each to the others. They join
// only a job that stays open for a while, so a chain of small jobs never pays for sharing them out.
#define _XOPEN_SOURCE 700
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  STACK_BYTES = 64 << 20,  // Only the pages that a kernel touches take memory.
  MAX_THREADS = 1024,
  SCRATCH_ALIGNMENT = 64,
  SPINS = 200,  // Yields before a thread sleeps, so that a chain of dispatches finds it awake.
  PATIENCE_NANOSECONDS = 4000,  // About what it costs to share a job out.
  CHUNKS_PER_THREAD = 8,
  MAX_GRAIN = 16,
  MAX_CHUNK = 1024,  // A kernel polls the stop word only in its own loops, so a chunk stays short.
  OUT_OF_MEMORY = -1,
};

typedef void kernel(void *const *buffers, const uint32_t *params, uint64_t begin, uint64_t end,
                    const volatile uint32_t *stop, void *scratch);

// The same fields as the Go type `job`.
struct job {
  kernel *entry;
  void *const *buffers;
  const uint32_t *params;
  uint64_t groups;
  uint64_t scratch_bytes;
};

// A count that threads can wait on. Raising it takes no lock while nobody sleeps.
struct beacon {
  _Alignas(64) _Atomic uint64_t count;
  _Atomic uint32_t sleepers;
  pthread_cond_t raised;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct beacon batch_posted = {.raised = PTHREAD_COND_INITIALIZER}, batch_done = {.raised = PTHREAD_COND_INITIALIZER},
                     job_opened = {.raised = PTHREAD_COND_INITIALIZER}, helpers_left = {.raised = PTHREAD_COND_INITIALIZER};

static void await_raise(struct beacon *beacon, uint64_t seen, int spins) {
  for (int spin = 0; spin < spins && beacon->count == seen; spin++) sched_yield();
  if (beacon->count != seen) return;
  pthread_mutex_lock(&lock);
  beacon->sleepers++;
  while (beacon->count == seen) pthread_cond_wait(&beacon->raised, &lock);
  beacon->sleepers--;
  pthread_mutex_unlock(&lock);
}

static void raise_beacon(struct beacon *beacon) {
  beacon->count++;
  if (beacon->sleepers == 0) return;
  // Whoever saw the old count is asleep once the lock is free.
  pthread_mutex_lock(&lock);
  pthread_mutex_unlock(&lock);
  pthread_cond_broadcast(&beacon->raised);
}

static uint32_t threads;

// The batch, which the caller sets.
static const struct job *jobs;
static uint64_t job_count;
static const volatile uint32_t *stop;
static _Atomic int failure;  // 0, OUT_OF_MEMORY, or the signal of a fault

// The leader changes the job only while none is open and nobody helps.
static _Alignas(64) const struct job *job;
static _Atomic uint64_t next_group;
static _Atomic uint32_t helping;
static _Alignas(64) _Atomic uint64_t open_job;  // A number that no earlier job had, or 0.

// Claims a share of the workgroups that are left. Shares shrink towards the end, so
// the threads finish together even when their speeds differ.
static int claim(uint64_t *begin, uint64_t *end) {
  *begin = atomic_load_explicit(&next_group, memory_order_relaxed);
  do {
    if (*begin >= job->groups || *stop) return 0;
    uint64_t share = (job->groups - *begin) / ((uint64_t)threads * CHUNKS_PER_THREAD);
    if (share > MAX_CHUNK) share = MAX_CHUNK;
    // Whole multiples of a grain let a kernel vectorize across small workgroups.
    uint64_t grain = MAX_GRAIN;
    while (grain > 1 && grain * threads * CHUNKS_PER_THREAD > job->groups) grain /= 2;
    share = share < grain ? grain : share / grain * grain;
    *end = share < job->groups - *begin ? *begin + share : job->groups;
  } while (!atomic_compare_exchange_weak(&next_group, begin, *end));
  return 1;
}

struct worker {
  _Alignas(64) pthread_t thread;
  char *scratch;
  uint64_t scratch_bytes;
#ifndef _WIN32
  sigjmp_buf on_fault;
#endif
};

static struct worker workers[MAX_THREADS];

static void fail(int outcome) {
  failure = outcome;
  next_group = job->groups;
}

#ifdef _WIN32
void isobyte_pool_catch_faults(void) {}
static void mask_signals(void) {}
#else
static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
enum { FAULTS = sizeof faults / sizeof *faults };
static struct sigaction earlier_actions[FAULTS];

static void on_fault(int number, siginfo_t *info, void *context) {
  for (uint32_t i = 0; i < threads; i++) {
    if (!pthread_equal(workers[i].thread, pthread_self())) continue;
    fail(number);
    siglongjmp(workers[i].on_fault, 1);
  }
  // The fault is not a kernel's. Go's handler turns its own into panics.
  for (int i = 0; i < FAULTS; i++) {
    if (faults[i] == number) earlier_actions[i].sa_sigaction(number, info, context);
  }
}

// Makes a fault in a kernel fail its job, and not end the process.
void isobyte_pool_catch_faults(void) {
  for (int i = 0; i < FAULTS; i++) {
    sigaction(faults[i], NULL, &earlier_actions[i]);
    struct sigaction action = earlier_actions[i];
    action.sa_sigaction = on_fault;
    if (action.sa_flags & SA_SIGINFO) sigaction(faults[i], &action, NULL);
  }
}

// Leaves every signal but its own faults to Go's threads.
static void mask_signals(void) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (int i = 0; i < FAULTS; i++) sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, NULL);
}
#endif

// Runs workgroups of the job until none is left to claim.
static void work(struct worker *self) {
#ifndef _WIN32
  // Saving the mask here would cost a system call for each job.
  if (sigsetjmp(self->on_fault, 0) != 0) {
    mask_signals();
    return;
  }
#endif
  if (!self->scratch || self->scratch_bytes < job->scratch_bytes) {
    free(self->scratch);
    self->scratch_bytes = job->scratch_bytes;
    self->scratch = job->scratch_bytes < SIZE_MAX / 2 ? malloc(job->scratch_bytes + SCRATCH_ALIGNMENT) : NULL;
  }
  if (!self->scratch) {
    fail(OUT_OF_MEMORY);
    return;
  }
  char *aligned = self->scratch + -(uintptr_t)self->scratch % SCRATCH_ALIGNMENT;
  for (uint64_t begin, end; claim(&begin, &end);) job->entry(job->buffers, job->params, begin, end, stop, aligned);
}

static void share_job(struct worker *self) {
  static uint64_t shared;
  open_job = ++shared;
  raise_beacon(&job_opened);
  work(self);
  // Nothing is left to claim, so nobody waits for a thread that wakes late.
  open_job = 0;
  for (uint64_t seen = helpers_left.count; helping > 0; seen = helpers_left.count) await_raise(&helpers_left, seen, SPINS);
}

static void *lead(void *self) {
  mask_signals();
  for (uint64_t batches = 0;; batches++) {
    await_raise(&batch_posted, batches, SPINS);
    for (job = jobs; job < jobs + job_count && failure == 0 && !*stop; job++) {
      next_group = 0;
      if (job->groups == 1) {
        work(self);
      } else {
        share_job(self);
      }
    }
    raise_beacon(&batch_done);
  }
  return NULL;
}

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void *help(void *self) {
  mask_signals();
  for (;;) {
    uint64_t seen = job_opened.count, wanted = open_job;
    for (int64_t until = nanoseconds() + PATIENCE_NANOSECONDS; nanoseconds() < until;) {
    }
    if (wanted != 0 && open_job == wanted) {
      helping++;
      if (open_job == wanted) work(self);  // The leader may have moved on before it saw us.
      if (--helping == 0) raise_beacon(&helpers_left);
    }
    sched_yield();  // With more threads than cores, the leader may need this one.
    await_raise(&job_opened, seen, SPINS);
  }
  return NULL;
}

// Starts up to count threads, and returns how many there are.
uint32_t isobyte_pool_start(uint32_t count) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  for (; threads < count && threads < MAX_THREADS; threads++) {
    if (pthread_create(&workers[threads].thread, &attributes, threads == 0 ? lead : help, &workers[threads]) != 0) break;
  }
  pthread_attr_destroy(&attributes);
  return threads;
}

// Runs jobs in order until one fails, and returns its failure.
int32_t isobyte_pool_run(const struct job *batch, uint64_t count, const volatile uint32_t *stop_word) {
  jobs = batch;
  job_count = count;
  stop = stop_word;
  failure = 0;
  uint64_t done = batch_done.count;
  raise_beacon(&batch_posted);
  if (batch->groups > 1) raise_beacon(&job_opened);  // The helpers wake while the leader does.
  await_raise(&batch_done, done, 0);
  return failure;
}

// A kernel that zeroes from the byte at buffers[0] to that at buffers[1], params[0] bytes in each workgroup.
void isobyte_pool_clear(void *const *buffers, const uint32_t *params, uint64_t begin, uint64_t end,
                        const volatile uint32_t *unused_stop, void *unused_scratch) {
  char *first = buffers[0], *last = buffers[1];
  uint64_t size = last - first + 1, from = begin * params[0], to = end * params[0];
  memset(first + from, 0, (to < size ? to : size) - from);
}
