// Runs the cases of cases_test.go, all linked into one program, and tries wrong arguments.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grid_iso.h"
#include "layouts_iso.h"
#include "names_iso.h"
#include "nbody_iso.h"
#include "sort_iso.h"
#include "steps_iso.h"

struct file { const char *name; char *block; void *data; size_t bytes; };

static void check(bool holds, const char *what, const char *detail) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, detail ? detail : "no error");
  exit(1);
}

// The data ends with its block, so a sanitizer sees any access past it.
static struct file read_file(const char *name, const char *ending, size_t skew) {
  char path[100];
  snprintf(path, sizeof path, "%s.%s", name, ending);
  FILE *stream = fopen(path, "rb");
  check(stream && fseek(stream, 0, SEEK_END) == 0, path, "cannot be read");
  struct file file = {.name = name, .bytes = (size_t)ftell(stream)};
  file.block = malloc(file.bytes + skew);
  file.data = file.block + skew;
  rewind(stream);
  check(fread(file.data, 1, file.bytes, stream) == file.bytes && fclose(stream) == 0, path, "is cut short");
  return file;
}

static struct file input(const char *name) { return read_file(name, "in", 0); }

static void expect(struct file got, const char *ending) {
  const struct file want = read_file(got.name, ending, 0);
  check(memcmp(got.data, want.data, want.bytes) == 0, got.name, "has wrong bytes");
  free(want.block);
  free(got.block);
}

static void succeeds(const char *error) { check(!error, "a call failed", error); }
static void refused(const char *error, const char *want) { check(error && strstr(error, want) && strstr(error, "Fix: "), want, error); }

static void *nbody(void *unused) {
  const struct file bodies = read_file("nbody.bodies", "in", 4), velocities = input("nbody.velocities");
  const isobyte_grid one = isobyte_groups(1, 1, 1);
  refused(nbody_run(one, bodies.data, 3, (isobyte_vec4f32 *)bodies.data + 2, 1, 1), "buffer `bodies` and buffer `velocities` share memory");
  refused(nbody_run(one, NULL, 3, velocities.data, 3, 1), "`bodies` is NULL");
  refused(nbody_run(one, bodies.data, (size_t)1 << 32, velocities.data, 3, 1), "`bodies` has more than");
  refused(nbody_run(one, bodies.data, ((size_t)1 << 60) + 1, velocities.data, 3, 1), "`bodies` has more than");
  refused(nbody_run(isobyte_groups((1 << 27) + 1, 1, 1), bodies.data, 3, velocities.data, 3, 1), "at most 134217728");
  refused(nbody_run(isobyte_invocations(1, (uint64_t)-1, 1), bodies.data, 3, velocities.data, 3, 1), "axis y");
  refused(nbody_run(isobyte_groups(4, UINT32_MAX, UINT32_MAX), bodies.data, 3, velocities.data, 3, 1), "2^64 workgroups");
  succeeds(nbody_run(isobyte_groups(1, 0, 1), bodies.data, 3, velocities.data, 3, 1));
  succeeds(nbody_run(one, NULL, 0, NULL, 0, 1));
  succeeds(nbody_run(one, bodies.data, 3, velocities.data, 3, 500));
  expect(bodies, "out");
  expect(velocities, "out");
  return unused;
}

static void sort(void) {
  const struct file data = read_file("sort.data", "in", 4), out = read_file("sort.out", "in", 4);
  succeeds(sort_run(NULL, 0, NULL, 0));
  succeeds(sort_run(data.data, data.bytes / 4, out.data, out.bytes / 4));
  expect(data, "in");
  expect(out, "out");
}

static void layouts(void) {
  const struct file text = read_file("layouts.text", "in", 1), halves = input("layouts.halves"), bodies = input("layouts.bodies");
  const struct file small = input("layouts.small"), pairs = input("layouts.pairs");
  const layouts_Body *body = bodies.data;
  const uint64_t id = body[2].id;
  const uint32_t tag = (uint32_t)body[2].points[1].tags[1][2];
  succeeds(layouts_run(isobyte_invocations(7, 1, 1), text.data, text.bytes, halves.data, 5, bodies.data, 5, small.data, 7, pairs.data, 6,
                       0.1f, (isobyte_vec4i32){1, -2, 3, -4}, -(INT64_C(1) << 40), true));
  check(body[2].id == id - (UINT64_C(1) << 40) + 13 && (uint32_t)body[2].points[1].tags[1][2] == tag - 4, "a field", "is misplaced");
  const struct file all[] = {text, halves, bodies, small, pairs};
  for (int i = 0; i < 5; i++) expect(all[i], "out");
}

static void steps(void) {
  const struct file row = input("steps.row"), marks = input("steps.marks");
  refused(steps_run(row.data, 11, marks.data, 10, 2), "marks must be as long as row");
  // This assert comes after every dispatch, and yet none may run.
  refused(steps_run(row.data, 11, marks.data, 11, 13), "13 is unlucky");
  succeeds(steps_run(row.data, 11, marks.data, 11, 250));
  expect(row, "out");
  expect(marks, "out");
}

static void grid(void) {
  const struct file out = input("grid.out"), seen = input("grid.seen");
  succeeds(grid_run(isobyte_groups(1, 65540, 2), out.data, 8, seen.data, 3));
  expect(out, "out");
  expect(seen, "out");
}

static void names(void) {
  const struct file structs = input("names.errno"), hostile = input("names.hostile"), np = input("names.np");
  refused(names_run(structs.data, 1, hostile.data, 1, np.data, 3, 0, 4), "#error %s%n?\?/");
  refused(names_run(structs.data, 1, NULL, 1, np.data, 3, 3, 4), "#error %s%n?\?/");
  succeeds(names_run(structs.data, 1, hostile.data, 1, np.data, 3, 3, 4));
  expect(structs, "out");
  expect(hostile, "out");
  expect(np, "out");
}

int main(void) {
  pthread_t other;
  check(pthread_create(&other, NULL, nbody, NULL) == 0, "a thread", "does not start");
  nbody(NULL);
  sort();
  layouts();
  steps();
  grid();
  names();
  return pthread_join(other, NULL);
}
