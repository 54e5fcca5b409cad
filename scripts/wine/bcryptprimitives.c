// Go programs get random bytes from this library of Windows, which Wine 8 lacks.
#include <windows.h>
// Only after windows.h:
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
