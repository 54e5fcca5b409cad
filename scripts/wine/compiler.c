// Stands in for MinGW's gcc.exe or g++.exe under Wine: it runs the host's cross compiler, which
// -DCOMPILER names, with the same arguments.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef LONG spawn_function(char *const words[], int wait);
typedef char *unix_name_function(const wchar_t *path);

static char *unix_name(const char *path) {
  unix_name_function *convert = (void *)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
  wchar_t wide[MAX_PATH];
  char *name = MultiByteToWideChar(CP_ACP, 0, path, -1, wide, MAX_PATH) ? convert(wide) : NULL;
  if (!name) {
    fprintf(stderr, "%s has no name outside Wine\n", path);
    exit(2);
  }
  return name;
}

// Rewrites a path with a drive, alone or after an option such as -I.
static char *unix_word(char *word) {
  if (strcmp(word, "NUL") == 0) return "/dev/null";
  int option = word[0] == '-' && word[1] != '\0' ? 2 : 0;
  const char *path = word + option;
  if (!isalpha((unsigned char)path[0]) || path[1] != ':') return word;
  const char *name = unix_name(path);
  char *joined = malloc(option + strlen(name) + 1);
  sprintf(joined, "%.*s%s", option, word, name);
  return joined;
}

int main(int count, char **words) {
  // A host program cannot write to a Windows pipe, so what it prints goes through a file.
  char folder[MAX_PATH], log[MAX_PATH];
  if (!GetTempPathA(MAX_PATH, folder) || !GetTempFileNameA(folder, "cc", 0, log)) return 2;
  char *start[] = {"/bin/sh", "-c", "exec \"$@\" >\"$0\" 2>&1", unix_name(log), COMPILER};
  char **command = calloc(ARRAYSIZE(start) + count, sizeof *command);
  memcpy(command, start, sizeof start);
  for (int i = 1; i < count; i++) command[ARRAYSIZE(start) + i - 1] = unix_word(words[i]);

  spawn_function *spawn = (void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  LONG status = spawn(command, TRUE);

  FILE *printed = fopen(log, "rb");
  if (!printed) return 2;
  for (int c = getc(printed); c != EOF; c = getc(printed)) putchar(c);
  fclose(printed);
  DeleteFileA(log);
  return status;
}
