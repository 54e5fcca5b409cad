package emitted

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

// floatProgram has each float row, and the shapes that a compiler would like to fuse or simplify.
const floatProgram = `readonly in []f32
readwrite out []u32
kernel workgroup_size(64) {
	const n = 2048
	i := invocation_id.x
	a := in[i]
	b := in[i+n]
	c := in[i+2*n]
	zero := f32_from_bits(0)
	out[i] = f32_bits(a*b + c)
	out[i+n] = f32_bits(a + b - a)
	out[i+2*n] = f32_bits(a/f32(2) - c)
	out[i+3*n] = f32_bits(fma(b, c, -zero) + a)
	out[i+4*n] = f32_bits(a / f32(3))
	out[i+5*n] = f32_bits(a/b) ^ f32_bits(c/b)*3
	out[i+6*n] = f32_bits(fma(a, b, c))
	out[i+7*n] = f32_bits(sqrt(a)) ^ f32_bits(f32(1)/sqrt(b))*3
	out[i+8*n] = f32_bits(a+zero) ^ f32_bits(a*zero)*3 ^ f32_bits(a-a)*5 ^ f32_bits(-(a-b))*7
	out[i+9*n] = f32_bits(min(a, b)) ^ f32_bits(max(a, b))*3 ^ f32_bits(abs(a))*5
	out[i+10*n] = f32_bits(floor(a)) ^ f32_bits(ceil(a))*3 ^ f32_bits(trunc(a))*5 ^ f32_bits(round_even(a))*7
	out[i+11*n] = u32(a < b) | u32(a <= b)<<1 | u32(a == b)<<2 | u32(a != a)<<3 | u32(a > b)<<4 | u32(a >= b)<<5
	out[i+12*n] = u32(a) ^ u32(i32(b))*3
	out[i+13*n] = f32_bits(f32(f32_bits(a))) ^ f32_bits(f32(i32(f32_bits(b))))*3
}`

// complexProgram multiplies complex numbers, for which vectorizers have fused instructions.
const complexProgram = `readonly in []f32
readwrite out []f32
kernel workgroup_size(64) {
	const n = 2048
	i := 2 * (invocation_id.x & (n/2 - 1))
	if invocation_id.x < n/2 {
		out[i] = in[i]*in[i+n] - in[i+1]*in[i+n+1]
		out[i+1] = in[i]*in[i+n+1] + in[i+1]*in[i+n]
	}
	wide := u64(in[invocation_id.x]) + u64(f32_bits(in[invocation_id.x+n]))<<23
	out[n+invocation_id.x] = f32(wide)
}`

const (
	floatLanes   = 2048
	floatResults = 14
)

// floatHost runs a kernel from standard input to standard output, on a thread that flushes subnormals
// and rounds toward zero. It fails unless the kernel leaves that mode as it was.
const floatHost = `#include <stdint.h>
#include <stdio.h>
void iso_main(void *const *, const uint32_t *, uint64_t, uint64_t, const volatile uint32_t *, void *);
#ifdef __aarch64__
#define MODE 0x1C00000ul
#define SET(mode) __asm__ volatile("msr fpcr, %0" : : "r"(mode))
#define GET(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode))
#else
#define MODE 0xFFC0u
#define SET(mode) __builtin_ia32_ldmxcsr(mode)
#define GET(mode) mode = __builtin_ia32_stmxcsr()
#endif
static uint32_t in[3 * 2048], out[14 * 2048], stop;
static _Alignas(64) char scratch[1 << 16];
int main(void) {
  const uint32_t params[36] = {[4] = 32, 1, 1, [8] = 3 * 2048, 14 * 2048};
  uint64_t after;
  if (fread(in, sizeof in, 1, stdin) != 1) return 1;
  SET(MODE);
  iso_main((void *[]){in, out}, params, 0, 32, &stop, scratch);
  GET(after);
  return after != MODE || fwrite(out, sizeof out, 1, stdout) != 1;
}`

// floatInput holds three rows of operands.
func floatInput() []byte {
	names := []string{"a", "b", "c"}
	samples := term.FloatSamples([]term.Term{term.Var("a", 32), term.Var("b", 32), term.Var("c", 32)}, floatLanes)
	var words []uint32
	for _, name := range names {
		for _, values := range samples {
			words = append(words, uint32(values[name]))
		}
	}
	return kerneltest.Pack(words...)
}

func codeOf(t *testing.T, source, target string) []byte {
	t.Helper()
	result, err := lower.Lower(kerneltest.Parse(t, source, nil), targets.Find(target), lower.Options{})
	check(t, err)
	return result.Code
}

// tool prepares a command line in a folder with these files. It skips the test without the program.
func tool(t *testing.T, line string, files map[string][]byte) *exec.Cmd {
	t.Helper()
	words := strings.Fields(line)
	path, err := toolchain.Program(words[0])
	skip.IfMissing(t, err)
	command := exec.CommandContext(t.Context(), path, words[1:]...)
	command.Dir = t.TempDir()
	for name, data := range files {
		check(t, os.WriteFile(filepath.Join(command.Dir, name), data, 0o600))
	}
	return command
}

func outputOf(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	var log bytes.Buffer
	command.Stderr = &log
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &log)
	}
	return output
}

func needLinuxOnAMD64(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the flags are those of x86-64 Linux")
	}
}

// No line links libm, so a call of it fails the build.
func TestCFloatsHoldUnderAHostsFlagsAndMode(t *testing.T) {
	needLinuxOnAMD64(t)
	lines := []string{
		"gcc -O0", "gcc -O3", "gcc -Os -march=native -ffreestanding", "gcc -O3 -march=native -ffp-contract=fast -flto",
		"gcc -O3 -march=native -ffast-math -fno-finite-math-only",
		"clang -O0", "clang -O2", "clang -O3 -march=native -ffp-contract=fast",
	}
	for name, source := range map[string]string{"rows": floatProgram, "complex": complexProgram} {
		input, want := floatInput(), make([]byte, 4*floatLanes*floatResults)
		check(t, reference.Run(t.Context(), kerneltest.Parse(t, source, nil), [3]uint32{floatLanes / 64, 1, 1}, [][]byte{input, want}, reference.Options{}))
		files := map[string][]byte{"kernel.c": codeOf(t, source, "c"), "host.c": []byte(floatHost)}
		for _, line := range lines {
			t.Run(name+" "+line, func(t *testing.T) {
				build := tool(t, line+" -Wall -Wextra -Werror -o host kernel.c host.c", files)
				outputOf(t, build)
				run := exec.CommandContext(t.Context(), filepath.Join(build.Dir, "host"))
				run.Stdin = bytes.NewReader(input)
				kerneltest.Equal(t, "out", outputOf(t, run), want)
			})
		}
	}
}

func TestOnlyCWithFloatsRefusesFlags(t *testing.T) {
	needLinuxOnAMD64(t)
	files := map[string][]byte{"floats.c": codeOf(t, complexProgram, "c"), "integers.c": codeOf(t, shimProgram, "c")}
	for line, fix := range map[string]string{
		"gcc -Ofast": "-fno-fast-math", "gcc -ffinite-math-only": "-fno-fast-math", "clang -ffast-math": "-fno-fast-math",
		"clang -O2 -ffast-math -fno-finite-math-only": "-fno-fast-math", "clang -O1 -fno-signed-zeros": "-fno-fast-math",
		"clang -O2 -freciprocal-math": "-fno-fast-math", "clang -O2 -fno-honor-nans": "-fno-fast-math", "clang -O2 -fno-honor-infinities": "-fno-fast-math",
		"gcc -mfpmath=387": "-mfpmath=sse", "gcc -mfpmath=both": "-mfpmath=sse",
	} {
		t.Run(line, func(t *testing.T) {
			outputOf(t, tool(t, line+" -S integers.c", files))
			log, err := tool(t, line+" -S floats.c", files).CombinedOutput()
			if err == nil || !bytes.Contains(log, []byte(fix)) {
				t.Fatalf("got %v, want a refusal that names %s:\n%s", err, fix, log)
			}
			outputOf(t, tool(t, line+" "+fix+" -S floats.c", files))
		})
	}
}

func TestCFloatsVectorize(t *testing.T) {
	needLinuxOnAMD64(t)
	const source = `readonly in []f32
readwrite out []f32
kernel workgroup_size(64) {
	a := in[invocation_id.x]
	b := fma(sqrt(a), floor(a), a*a)
	out[invocation_id.x] = min(b/a, f32(i32(b))) + max(b, f32(u32(a)))
}`
	for _, compiler := range []string{"gcc", "clang"} {
		t.Run(compiler, func(t *testing.T) {
			line := compiler + " -std=c11 -O3 -march=haswell -S -o - kernel.c"
			assembly := outputOf(t, tool(t, line, map[string][]byte{"kernel.c": codeOf(t, source, "c")}))
			for _, packed := range []string{`vsqrtps`, `vroundps`, `vfmadd\d+ps`, `vmulps`, `vdivps`, `vcvttps2dq`, `vcvtdq2ps`} {
				if !regexp.MustCompile(packed).Match(assembly) {
					t.Errorf("the assembly has no %s", packed)
				}
			}
		})
	}
}

// Go fuses on arm64 wherever it may. A product of two float32s is exact in a float64, so only the
// single-precision instructions would do harm.
func TestGoFusesNoFloatsOnARM64(t *testing.T) {
	files := map[string][]byte{"kernel.go": codeOf(t, floatProgram, "go"), "go.mod": []byte("module kernel\n\ngo 1.25\n")}
	build := tool(t, "go build -gcflags=-S .", files)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !bytes.Contains(assembly, []byte("FMULS")) {
		t.Fatalf("got %v, and no product in:\n%s", err, assembly)
	}
	if fused := regexp.MustCompile(`.*\bFN?M(ADD|SUB)S\b.*`).Find(assembly); fused != nil {
		t.Errorf("the assembly has %s", fused)
	}
}

// NVRTC's -ftz and --use_fast_math change what is computed on the type float, and no asm statement.
func TestCUDAFloatsAreOutOfTheOptionsReach(t *testing.T) {
	code := codeOf(t, floatProgram, "cuda")
	if found := regexp.MustCompile(`\b(float|double)\b|\.ftz|\.approx`).Find(code); found != nil || !bytes.Contains(code, []byte("mul.rn.f32")) {
		t.Errorf("the code has %q, or lacks mul.rn.f32:\n%s", found, code)
	}
}
