package passes_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

// kernelOf gives a program with the buffers a, out and tile.
func kernelOf(t *testing.T, size int, body string) *ir.Program {
	t.Helper()
	source := fmt.Sprintf("readonly a []u32\nreadwrite out []u32\nworkgroup tile [8]u32\n"+
		"kernel workgroup_size(%d) {\ni := invocation_id.x\n%s\n}\n", size, body)
	return must(text.Parse("test.iso", []byte(source)))(t)
}

func uses(t *testing.T, pass, body string, options lower.Options, use lower.Use) bool {
	t.Helper()
	return slices.Contains(must(lower.Lower(kernelOf(t, 8, body), targetWith(pass), options))(t).Used, use)
}

func TestLoadsThatGuardsDependOnArePinned(t *testing.T) {
	for body, want := range map[string]bool{
		"out[i] = a[out[i]+1]":                                          true,
		"out[i] = 7 / out[i]":                                           true,
		"x := 0\nif i > 3 { x = out[i] }\nout[x] = 1":                   true,
		"x := out[i]\nbarrier\nout[i] = a[x]":                           true,
		"tile[local_id.x] = out[i]\nbarrier\nout[i] = a[tile[0]]":       true,
		"for k in 0..out[0] { out[i] += k }":                            true,
		"out[i] = out[i]*3 + a[a[i]]":                                   false,
		"tile[local_id.x] = out[i]\nbarrier\nout[i] = tile[0] + a[i+1]": false,
	} {
		if got := uses(t, "pin-loads", body, lower.Options{}, lower.Use{Form: form.Pinned}); got != want {
			t.Errorf("pinned = %t, want %t, in:\n%s", got, want, body)
		}
	}
}

// A prefetch also shows that the computing got a loop without the slow branch, since only such a loop has one.
func TestBurstsOfLoadsArePrefetched(t *testing.T) {
	const loop = "x := i\nfor pass in 0..9 {\nunroll for k in 0..%d { y := a[(pass*%[1]d+k)*8+i]\nunroll for round in 0..%d { x = x*y + round } }\n%s\n}\nout[i] = x"
	const slowBranch = "if x == 0 { atomic_add(tile[0], 1) }\nout[i] = tile[0]"
	for body, want := range map[string]bool{
		fmt.Sprintf(loop, 8, 8, ""):         true,
		fmt.Sprintf(loop, 8, 8, slowBranch): true,
		fmt.Sprintf(loop, 2, 8, ""):         false,
		fmt.Sprintf(loop, 8, 1, ""):         false,
	} {
		if got := uses(t, "invocation-loops", body, lower.Options{}, lower.Use{Form: form.Prefetch}); got != want {
			t.Errorf("prefetched = %t, want %t, in:\n%s", got, want, body)
		}
	}
}

func TestVersioningGivesABodyWithoutGuards(t *testing.T) {
	bare := lower.Use{Form: form.LoadReadOnly, Bare: true}
	for body, want := range map[string]bool{
		"out[i] = a[3*i+1]":                          true,
		"for k in out[0]..out[1] { out[2] += a[k] }": true,
		"out[i] = a[out[i]]":                         false,
		"out[i] = a[i*0x9E3779B9]":                   false,
	} {
		if got := uses(t, "version-loops", body, lower.Options{}, bare); got != want {
			t.Errorf("bare = %t, want %t, in:\n%s", got, want, body)
		}
		if uses(t, "version-loops", body, lower.Options{NoOptimize: true}, bare) {
			t.Errorf("a guard is gone without optimization in:\n%s", body)
		}
	}
}

func TestLongLoopsStop(t *testing.T) {
	target, d := nativeTarget(t, "poll-stop")
	const mix = "out[i] = out[i]*out[i] + 1"
	for _, body := range []string{
		"for j in 0..len(a)*0xFFFFFFFF { for k in 0..0xFFFFFFFF { " + mix + " } }",
		"for j in 0..len(a)*0xFFFFFFFF { for k in 0..0xFFFFFFFF { " + mix + "\nbarrier } }",
		"if len(a) > 0 { for j in 0..4096 { for k in 0..4096 { for l in 0..4096 { for m in 0..4096 { " + mix + " } } } } }",
	} {
		kernel := compile(t, kernelOf(t, 8, body), target, d, lower.Options{})
		// The second run, which is empty, cannot start until the first has really ended.
		for _, run := range []struct {
			a     []byte
			limit time.Duration
			want  error
		}{{make([]byte, 4), 50 * time.Millisecond, context.DeadlineExceeded}, {nil, 10 * time.Second, nil}} {
			ctx, cancel := context.WithTimeout(t.Context(), run.limit)
			_, err := kernel.Run(ctx, [3]uint32{1, 1, 1}, [][]byte{run.a, make([]byte, 32)})
			cancel()
			if !errors.Is(err, run.want) {
				t.Fatalf("got %v, want %v, from:\n%s", err, run.want, body)
			}
		}
	}
}

func TestInvocationLoopsStayLinear(t *testing.T) {
	const step = "x = x*3 + a[i+%d]\nif x == 1 { return }\ntile[x&7] = x\nbarrier\nfor k in 0..x { x += a[k] }\n"
	allocated := func(steps int) uint64 {
		body := "x := i\n"
		for n := range steps {
			body += fmt.Sprintf(step, n)
		}
		p := kernelOf(t, 8, body)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		must(lower.Lower(p, targetWith("invocation-loops"), lower.Options{}))(t)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(50), allocated(500); large > 12*small {
		t.Errorf("10 times the program takes %d bytes, up from %d", large, small)
	}
}

func TestSHA256IsVectorized(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil || runtime.GOARCH != "amd64" {
		t.Skip("this reads gcc's assembly for x86-64")
	}
	const file, rounds = "../../../examples/sha256.iso", 64
	p := must(text.Parse(file, must(os.ReadFile(file))(t)))(t)
	gcc := exec.CommandContext(t.Context(), "gcc", "-O3", "-march=x86-64-v4", "-mprefer-vector-width=512", "-S", "-o", "-", "-x", "c", "-")
	code := string(must(lower.Lower(p, targetWith("invocation-loops"), lower.Options{}))(t).Code)
	// The body for the workgroups at the end of the data is left scalar, so this takes the other alone.
	gcc.Stdin = strings.NewReader(regexp.MustCompile(`(?m)^  if \(t\d+\) \{$`).ReplaceAllString(code, "  if (1) {"))
	assembly := string(must(gcc.Output())(t))
	if vector, scalar := strings.Count(assembly, "\tvpro"), strings.Count(assembly, "\trorx"); vector < 6*rounds || scalar >= 6*rounds {
		t.Errorf("%d rotations of vectors and %d of scalars; the rounds alone have %d", vector, scalar, 6*rounds)
	}
}

// A strip is millions of passes long, which is too many for the reference.
func TestStripsMakeEachPassOnce(t *testing.T) {
	target, d := nativeTarget(t, "poll-stop")
	kernel := compile(t, kernelOf(t, 1, "sum := 0\nfor k in a[0]..a[1] { sum += k ^ 1 }\nout[i] = sum"), target, d, lower.Options{})
	for _, bounds := range [][2]uint32{{2, 50_000_001}, {0xFD000000, 0xFFFFFFFF}, {9, 3}} {
		var want uint32
		for k := bounds[0]; k < bounds[1]; k++ {
			want += k ^ 1
		}
		out := make([]byte, 4)
		must(kernel.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{kerneltest.Pack(bounds[:]...), out}))(t)
		kerneltest.Equal(t, fmt.Sprint(bounds), out, kerneltest.Pack(want))
	}
}
