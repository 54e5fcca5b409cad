// The threads of one call. They end with it, so nothing is shared between calls or left after a fork.
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  ISO_STACK_BYTES = 64 << 20,  // Only the pages that a kernel touches take memory.
  ISO_MOST_THREADS = 1024,
  ISO_SHARES_PER_THREAD = 8,
  ISO_ALIGNMENT = 64,
};

struct iso_dispatch {
  iso_entry *entry;
  void *const *buffers;
  const uint32_t *params;
  uint64_t groups;
};

struct iso_member {
  struct iso_team *team;
  pthread_t thread;
  void *scratch;
};

// The first member leads, and starts the others once there is work for them.
struct iso_team {
  pthread_mutex_t lock;
  pthread_cond_t posted, finished;
  struct iso_dispatch dispatch;
  uint64_t claimed, done;  // These count the dispatch's workgroups.
  bool over;
  uint64_t size, most, scratch_bytes;
  struct iso_member *members;
};

static uint64_t iso_round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

static uint64_t iso_thread_count(void) {
  const char *asked = getenv("ISOBYTE_THREADS");
  long count = asked ? strtol(asked, NULL, 10) : 0;
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (count < 1 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
#endif
  if (count < 1) count = sysconf(_SC_NPROCESSORS_ONLN);
  return count < 1 ? 1 : count > ISO_MOST_THREADS ? ISO_MOST_THREADS : (uint64_t)count;
}

// Runs workgroups until all are claimed. The lock is held before and after.
static void iso_work(struct iso_member *member) {
  static const volatile uint32_t never_stop = 0;
  struct iso_team *team = member->team;
  while (team->claimed < team->dispatch.groups) {
    // Shares shrink towards the end, so the threads finish together even when their speeds differ.
    // Whole multiples of 16 let a kernel vectorize across small workgroups.
    const struct iso_dispatch dispatch = team->dispatch;
    const uint64_t begin = team->claimed, share = (dispatch.groups - begin) / (team->size * ISO_SHARES_PER_THREAD);
    const uint64_t end = team->claimed = begin + (share >= 16 ? share / 16 * 16 : share + 1);
    pthread_mutex_unlock(&team->lock);
    dispatch.entry(dispatch.buffers, dispatch.params, begin, end, &never_stop, member->scratch);
    pthread_mutex_lock(&team->lock);
    team->done += end - begin;
    if (team->done == dispatch.groups) pthread_cond_signal(&team->finished);
  }
}

static void *iso_help(void *member) {
  struct iso_team *team = ((struct iso_member *)member)->team;
  pthread_mutex_lock(&team->lock);
  for (iso_work(member); !team->over; iso_work(member)) pthread_cond_wait(&team->posted, &team->lock);
  pthread_mutex_unlock(&team->lock);
  return NULL;
}

static bool iso_start(struct iso_team *team, struct iso_member *member, void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  member->team = team;
  member->scratch = aligned_alloc(ISO_ALIGNMENT, iso_round_up(team->scratch_bytes, ISO_ALIGNMENT));
  const bool started = member->scratch && pthread_attr_setstacksize(&attributes, ISO_STACK_BYTES) == 0 &&
                       pthread_create(&member->thread, &attributes, work, argument) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) free(member->scratch);
  return started;
}

// The leader runs a dispatch, with as many others as the system gives.
static void iso_share(struct iso_team *team, struct iso_dispatch dispatch) {
  pthread_mutex_lock(&team->lock);
  while (team->size < team->most && team->size < dispatch.groups) {
    struct iso_member *member = &team->members[team->size];
    if (iso_start(team, member, iso_help, member)) team->size++;
    else team->most = team->size;
  }
  team->dispatch = dispatch;
  team->claimed = team->done = 0;
  if (dispatch.groups > 1) pthread_cond_broadcast(&team->posted);
  iso_work(team->members);
  while (team->done < dispatch.groups) pthread_cond_wait(&team->finished, &team->lock);
  pthread_mutex_unlock(&team->lock);
}

// Runs lead as the first member, since the caller's own stack may be too small for a kernel. It tells whether it could.
static bool iso_assemble(struct iso_team *team, uint64_t scratch_bytes, void *(*lead)(void *), void *argument) {
  *team = (struct iso_team){.lock = PTHREAD_MUTEX_INITIALIZER, .posted = PTHREAD_COND_INITIALIZER, .finished = PTHREAD_COND_INITIALIZER,
                            .size = 1, .most = iso_thread_count(), .scratch_bytes = scratch_bytes};
  team->members = calloc(team->most, sizeof *team->members);
  const bool started = team->members && iso_start(team, team->members, lead, argument);
  if (started) {
    pthread_join(team->members[0].thread, NULL);
    pthread_mutex_lock(&team->lock);
    team->over = true;
    pthread_cond_broadcast(&team->posted);
    pthread_mutex_unlock(&team->lock);
    for (uint64_t i = 1; i < team->size; i++) pthread_join(team->members[i].thread, NULL);
    for (uint64_t i = 0; i < team->size; i++) free(team->members[i].scratch);
  }
  free(team->members);
  pthread_cond_destroy(&team->finished);
  pthread_cond_destroy(&team->posted);
  pthread_mutex_destroy(&team->lock);
  return started;
}
