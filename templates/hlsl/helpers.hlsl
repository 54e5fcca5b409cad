// helper iso_for
#ifdef iso_fxc
// Left to try unrolling, FXC spends minutes on a deep nest of loops.
#pragma warning(disable : 3557)
#define iso_for [loop] for
#else
#define iso_for for
#endif

// helper iso_next
#if defined(__hlsl_dx_compiler) && !defined(__spirv__)
// When DXC can count a loop's passes, it turns a sum over them into 33-bit arithmetic, which it then refuses.
#define iso_next(counter) max(counter + 1u, counter)
#else
#define iso_next(counter) counter + 1u
#endif

// helper iso_index
#ifdef iso_fxc
// FXC refuses an index that it finds to be past its array, even under a guard. The host leaves this word 0.
#define iso_index(index) index + iso_params[0].w
#else
#define iso_index(index) index
#endif

// helper iso_store_index
#ifdef iso_fxc
// FXC also refuses a store whose index is the same for all invocations, even one that never happens.
#define iso_store_index(index) index + (iso_local.x + iso_local.y + iso_local.z + 1u) * iso_params[0].w
#else
#define iso_store_index(index) index
#endif

// helper iso_float
float iso_float(uint bits) { return asfloat(bits | iso_params[0].w); }
