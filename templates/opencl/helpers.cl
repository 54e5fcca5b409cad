// helper iso_barrier
#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL lets the first work-item take a branch for all when it directly follows a barrier, and adds
// barriers of its own to loops that look uniform. An empty asm stands between, and hides each counter.
#define iso_barrier(scope) barrier(scope); __asm__ volatile("")
#define iso_counter(name) __asm__ volatile("" : "+r"(name))
#else
#define iso_barrier barrier
#endif

// helper iso_counter
#ifndef iso_counter
#define iso_counter(name)
#endif
