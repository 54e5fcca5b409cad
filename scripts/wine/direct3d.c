// The part of dxc.exe and fxc.exe that hlsl's setups use, over Microsoft's own compiler libraries,
// which must lie beside it. With -DDXC it is the first, and otherwise the second.
//
// Usage: PROGRAM -T PROFILE -E ENTRY -Fo OUTPUT SOURCE
//        PROGRAM --version
#define COBJMACROS
#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void die(const char *what, const char *name) {
  fprintf(stderr, "cannot %s %s\n", what, name);
  exit(2);
}

struct job {
  const char *profile, *entry, *path, *source;
  size_t size;
};

#ifdef DXC
static const char library_name[] = "dxcompiler.dll";

// MinGW has no dxcapi.h. These are the starts of IDxcCompiler3 and IDxcOperationResult, whose
// blobs have the methods of an ID3DBlob.
struct buffer {
  const void *text;
  size_t size;
  UINT encoding;
};
struct result {
  const struct {
    void *unknown[3];
    HRESULT (*status)(struct result *, HRESULT *);
    HRESULT (*code)(struct result *, ID3DBlob **);
    HRESULT (*log)(struct result *, ID3DBlob **);
  } *methods;
};
struct compiler {
  const struct {
    void *unknown[3];
    HRESULT (*compile)(struct compiler *, const struct buffer *, const wchar_t **arguments, UINT count,
                       void *includes, const GUID *, struct result **);
  } *methods;
};
typedef HRESULT create_function(const GUID *class_id, const GUID *interface_id, struct compiler **);

static const GUID compiler_class = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID compiler_id = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID result_id = {0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

static const wchar_t *widen(const char *text) {
  size_t room = strlen(text) + 1;
  wchar_t *wide = calloc(room, sizeof *wide);
  mbstowcs(wide, text, room);
  return wide;
}

static HRESULT compile(HMODULE library, const struct job *job, ID3DBlob **code, ID3DBlob **log) {
  create_function *create = (void *)GetProcAddress(library, "DxcCreateInstance");
  struct compiler *compiler;
  if (!create || FAILED(create(&compiler_class, &compiler_id, &compiler))) die("start", library_name);
  const wchar_t *arguments[] = {L"-T", widen(job->profile), L"-E", widen(job->entry)};
  const struct buffer source = {job->source, job->size, CP_UTF8};
  struct result *result;
  HRESULT status = compiler->methods->compile(compiler, &source, arguments, ARRAYSIZE(arguments), NULL, &result_id, &result);
  if (FAILED(status)) return status;
  result->methods->status(result, &status);
  result->methods->code(result, code);
  result->methods->log(result, log);
  return status;
}
#else
static const char library_name[] = "d3dcompiler_47.dll";

static HRESULT compile(HMODULE library, const struct job *job, ID3DBlob **code, ID3DBlob **log) {
  pD3DCompile function = (void *)GetProcAddress(library, "D3DCompile");
  if (!function) die("start", library_name);
  return function(job->source, job->size, job->path, NULL, NULL, job->entry, job->profile, 0, 0, code, log);
}
#endif

static void print_version(HMODULE library) {
  HRSRC resource = FindResourceA(library, MAKEINTRESOURCEA(VS_VERSION_INFO), RT_VERSION);
  VS_FIXEDFILEINFO *info;
  UINT size;
  if (!resource || !VerQueryValueA(LoadResource(library, resource), "\\", (void **)&info, &size)) {
    die("find the version of", library_name);
  }
  printf("%u.%u.%u.%u\n", HIWORD(info->dwFileVersionMS), LOWORD(info->dwFileVersionMS),
         HIWORD(info->dwFileVersionLS), LOWORD(info->dwFileVersionLS));
}

static void read_source(struct job *job) {
  FILE *file = fopen(job->path, "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0) die("read", job->path);
  job->size = (size_t)ftell(file);
  rewind(file);
  char *text = malloc(job->size + 1);
  if (!text || fread(text, 1, job->size, file) != job->size) die("read", job->path);
  job->source = text;
}

static void write_code(const char *path, ID3DBlob *code) {
  FILE *file = fopen(path, "wb");
  size_t size = ID3D10Blob_GetBufferSize(code);
  if (!file || fwrite(ID3D10Blob_GetBufferPointer(code), 1, size, file) != size || fclose(file) != 0) die("write", path);
}

int main(int count, char **words) {
  HMODULE library = LoadLibraryA(library_name);
  if (!library) die("load", library_name);
  if (count == 2 && strcmp(words[1], "--version") == 0) {
    print_version(library);
    return 0;
  }
  if (count != 8 || strcmp(words[1], "-T") != 0 || strcmp(words[3], "-E") != 0 || strcmp(words[5], "-Fo") != 0) {
    die("take other arguments than", "-T PROFILE -E ENTRY -Fo OUTPUT SOURCE");
  }
  struct job job = {.profile = words[2], .entry = words[4], .path = words[7]};
  read_source(&job);
  ID3DBlob *code = NULL, *log = NULL;
  HRESULT status = compile(library, &job, &code, &log);
  if (log) fprintf(stderr, "%.*s", (int)ID3D10Blob_GetBufferSize(log), (const char *)ID3D10Blob_GetBufferPointer(log));
  if (FAILED(status) || !code) {
    fprintf(stderr, "compilation failed with 0x%08lx\n", (unsigned long)status);
    return 1;
  }
  write_code(words[6], code);
  return 0;
}
