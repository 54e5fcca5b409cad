// Stands in for NVIDIA's driver, and aborts where a caller breaks its rules. In place of a module's
// PTX it runs the c target's code for the same kernel, from a library named after the PTX's hash.
#include <assert.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IN_PRIMARY_CONTEXT, IN_POOL, IN_OTHER_CONTEXT, ON_SECOND_DEVICE, MOST_BLOCKS = 4096 };
struct context { int device; };
struct block { uint64_t start, size; struct context *context; int device; bool callers; };
struct module {
  struct context *context;
  char *ptx;
  void *library;
  unsigned size[3], buffers;
};

static struct context primaries[2] = {{0}, {1}}, other, *stack[8];
static struct block blocks[MOST_BLOCKS];
static int depth, block_count, allocations;
// An array's contents arrive late, as they would from another stream.
static struct { void *to, *from; size_t size; } late[64];
static int late_count;
static bool started, busy;

static struct context *current(void) {
  assert(started && depth > 0);
  return stack[depth - 1];
}

static struct block *block_of(uint64_t address) {
  for (int i = 0; i < block_count; i++) {
    if (address - blocks[i].start < blocks[i].size) return &blocks[i];
  }
  return NULL;
}

static void *reach(uint64_t address, size_t size) {
  const struct block *block = block_of(address);
  assert(block && block->device == current()->device && size <= block->start + block->size - address);
  return (void *)address;
}

static uint64_t allocate(struct block block) {
  assert(block.size > 0 && block_count < MOST_BLOCKS);
  block.start = (uint64_t)memset(aligned_alloc(256, (block.size + 255) / 256 * 256), 0xA5, block.size);
  blocks[block_count++] = block;
  return block.start;
}

uint64_t mock_allocate(const void *contents, int size, int place) {
  struct context *contexts[] = {&primaries[0], NULL, &other, &primaries[1]};
  const uint64_t address = allocate((struct block){0, size, contexts[place], place == ON_SECOND_DEVICE, false});
  assert(late_count < 64);
  late[late_count].to = (void *)address;
  late[late_count].from = memcpy(malloc(size), contents, size);
  late[late_count++].size = size;
  return address;
}

int mock_allocations(void) { return allocations; }

int mock_unfinished(void) {
  int count = busy + depth;
  for (int i = 0; i < block_count; i++) count += blocks[i].callers;
  return count;
}

int cuInit(unsigned flags) { return started = true, flags != 0; }
int cuGetErrorName(int status, const char **name) { return *name = status ? "CUDA_ERROR_MOCK" : "CUDA_SUCCESS", 0; }
int cuDeviceGet(int *device, int ordinal) { return *device = ordinal + 100, !started; }
int cuDevicePrimaryCtxRetain(struct context **context, int device) { return *context = &primaries[device - 100], 0; }
int cuCtxPushCurrent_v2(struct context *context) { return stack[depth++] = context, 0; }
int cuCtxPopCurrent_v2(struct context **context) { return *context = current(), depth--, 0; }

int cuCtxSynchronize(void) {
  current();
  for (; late_count > 0; late_count--) memcpy(late[late_count - 1].to, late[late_count - 1].from, late[late_count - 1].size);
  return busy = false;
}

int cuPointerGetAttributes(unsigned count, const int *attributes, void **answers, uint64_t address) {
  const struct block *block = block_of(address);
  for (unsigned i = 0; i < count; i++) {
    if (attributes[i] == 1) *(struct context **)answers[i] = block ? block->context : NULL;
    else if (attributes[i] == 2) *(unsigned *)answers[i] = block ? 2 : 0;
    else if (attributes[i] == 9) *(int *)answers[i] = block ? block->device : -2;
    else return 1;
  }
  return !started;
}

int cuMemAlloc_v2(uint64_t *address, size_t size) {
  *address = allocate((struct block){0, size, current(), current()->device, true});
  return allocations++, 0;
}

int cuMemFree_v2(uint64_t address) {
  struct block *block = block_of(address);
  assert(block && block->start == address && block->callers && !busy);
  free(reach(address, 1));
  *block = blocks[--block_count];
  return 0;
}

int cuMemsetD8_v2(uint64_t to, unsigned char value, size_t size) { return memset(reach(to, size), value, size), busy = true, 0; }
int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size) { return memcpy(reach(to, size), from, size), busy = true, 0; }
int cuMemcpyDtoD_v2(uint64_t to, uint64_t from, size_t size) { return memcpy(reach(to, size), reach(from, size), size), busy = true, 0; }
int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size) { return memcpy(to, reach(from, size), size), 0; }

int cuModuleLoadData(struct module **loaded, const char *ptx) {
  struct module *module = *loaded = calloc(1, sizeof *module);
  uint32_t hash = 2166136261u;
  for (const char *at = ptx; *at; at++) hash = (hash ^ (unsigned char)*at) * 16777619u;
  char path[40];
  snprintf(path, sizeof path, "./ptx_%08" PRIx32 ".so", hash);
  *module = (struct module){.context = current(), .ptx = strdup(ptx), .library = dlopen(path, RTLD_NOW)};
  for (const char *at = ptx; (at = strstr(at + 1, " .param .u64 "));) module->buffers++;
  return !module->library || sscanf(strstr(ptx, ".reqntid"), ".reqntid %u, %u, %u", module->size, module->size + 1, module->size + 2) != 3;
}

int cuModuleGetFunction(struct module **function, struct module *module, const char *name) {
  char entry[240];
  snprintf(entry, sizeof entry, ".entry %s(", name);
  *function = module;
  return !strstr(module->ptx, entry);
}

int cuLaunchKernel(struct module *module, unsigned x, unsigned y, unsigned z, unsigned size_x, unsigned size_y, unsigned size_z,
                   unsigned shared_bytes, void *stream, void **arguments, void **extra) {
  assert(module->context == current() && !shared_bytes && !stream && !extra);
  assert(x && y && z && x <= INT32_MAX && y <= 65535 && z <= 65535);
  assert(size_x == module->size[0] && size_y == module->size[1] && size_z == module->size[2]);
  void *buffers[32];
  for (unsigned i = 0; i < module->buffers; i++) buffers[i] = reach(*(uint64_t *)arguments[i], 4);
  const uint32_t *block = arguments[module->buffers], stop = 0;
  void (*entry)(void **, const uint32_t *, uint64_t, uint64_t, const uint32_t *, void *) = dlsym(module->library, "iso_main");
  uint64_t (*scratch_bytes)(void) = dlsym(module->library, "iso_main_scratch");
  void *scratch = aligned_alloc(64, (scratch_bytes() + 63) / 64 * 64);
  for (uint64_t k = block[2]; k < block[2] + z; k++) {
    for (uint64_t j = block[1]; j < block[1] + y; j++) {
      const uint64_t begin = (k * block[5] + j) * block[4] + block[0];
      entry(buffers, block, begin, begin + x, &stop, scratch);
    }
  }
  free(scratch);
  return busy = true, 0;
}
