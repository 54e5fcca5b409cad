package text_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

// The default is past the spec's limit on nesting, and past that of lavapipe.
var chainOnTargets = flag.Int("chain", 100, "the length of the chains that run on every target")

// links repeats a text, with its number in place of each #.
func links(n int, link string) string {
	var chain strings.Builder
	for i := range n {
		chain.WriteString(strings.ReplaceAll(link, "#", fmt.Sprint(i)))
	}
	return chain.String()
}

// chainsOf gives procs `find(x)` that give x + 1 for an x below n, and otherwise 0.
func chainsOf(n int) map[string]string {
	unroll := fmt.Sprintf("unroll for i in 0..%d", n)
	return map[string]string{
		"else if":           "r := 0\n" + links(n, "if x == # { r = # + 1 } else ") + "{}\nreturn r",
		"else if, declared": "r, y := 0, x\n" + links(n, "if y := y - 1; y == 0xFFFFFFFF { r = # + 1 } else ") + "{}\nreturn r",
		"returns":           links(n, "if x == # { return # + 1 }\n") + "return 0",
		"returns, declared": "y := u64(x)\n" + links(n, "y# := u32(y)\nif y# == # { return y0 + 1 }\n") + "return 0",
		"unrolled return":   unroll + " { y := x + 1\nif y == i + 1 { return y } }\nreturn 0",
		"return in a loop":  "for _ in 0..2 { " + unroll + " { if x == i { return i + 1 } } }\nreturn 0",
		"continues":         "r := 0\nfor _ in 0..1 {\n" + links(n, "r++\nif x == # { continue }\n") + "r = 0 }\nreturn r",
		"unrolled continue": "r := 0\n" + unroll + " { if x != i { continue }\nr = i + 1 }\nreturn r",
		"unrolled break":    "r := 0\n" + unroll + " { if x == i { r = i + 1; break } }\nreturn r",
	}
}

func expectFound(t *testing.T, run kerneltest.Kernel, n int) {
	t.Helper()
	last := uint32(n - 1)
	expect(t, run, []uint32{0, last / 2, last, last + 1}, 1, last/2+1, last+1, 0)
}

const chainBuffers = "readonly in []u32\nreadwrite out []u32\n"

func callOfChain(body string) string {
	return chainBuffers + "proc find(x u32) u32 {\n" + body + "\n}\nkernel workgroup_size(4) { out[local_id.x] = find(in[local_id.x]) }"
}

func TestChainsOfAThousand(t *testing.T) {
	for name, body := range chainsOf(1000) {
		t.Run(name, func(t *testing.T) {
			source := callOfChain(body)
			expectFound(t, compile(t, source), 1000)
			expectFound(t, compile(t, strings.Replace(source, "proc", "func", 1)), 1000)
			if !strings.Contains(body, "break") {
				expectFound(t, compile(t, "spec 1.0\n"+source), 1000)
			}
		})
	}
}

func TestChainsOnTargets(t *testing.T) {
	skip.UnlessThorough(t)
	n := *chainOnTargets
	returns := links(n, "if x == # { out[local_id.x] = # + 1; return }\n")
	kernel := chainBuffers + "kernel workgroup_size(4) {\nx := in[local_id.x]\n%s}"
	sources := map[string]string{
		"the kernel's returns":                  fmt.Sprintf(kernel, returns),
		"the kernel's returns around a barrier": fmt.Sprintf(kernel, "for pass in 0..2 {\nif pass {\n"+returns+"}\nfor _ in 0..in[0]+1 { barrier }\n}\n"),
	}
	for _, name := range []string{"else if", "unrolled return", "unrolled break"} {
		sources[name] = callOfChain(chainsOf(n)[name])
	}
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			kerneltest.Everywhere(t, kerneltest.Parse(t, source, nil), func(t *testing.T, run kerneltest.Kernel) { expectFound(t, run, n) })
		})
	}
}

func nestingOf(list []ir.Stmt) (deepest int) {
	for _, s := range list {
		if branch, isIf := s.(*ir.If); isIf {
			deepest = max(deepest, 1+nestingOf(branch.Then), 1+nestingOf(branch.Otherwise))
		}
	}
	return deepest
}

func TestOnlyChainsThatDoNotFitAreFolded(t *testing.T) {
	for n, want := range map[int]int{3: 3, 64: 64, 65: 12, 1000: 16} {
		p := kerneltest.Parse(t, kernelOf("", links(n, "if in[0] == # { out[0] = # } else ")+"{}"), nil)
		if got := nestingOf(p.Entry); got > want || n == want && got != n {
			t.Errorf("%d arms nest %d deep, want %d", n, got, want)
		}
	}
}

// A barrier is valid before the first divergent link of a chain, however long, and not after it.
func TestFoldingKeepsUniformity(t *testing.T) {
	const sync = "barrier; out[local_id.x] = 7"
	for _, n := range []int{2, 300} {
		uniform, divergent := links(n, "if in[0] == # { return }\n"), links(n, "if local_id.x == # + 1 { return }\n")
		uniformArms, divergentArms := links(n, "if in[0] == # {} else "), links(n, "if local_id.x == # {} else ")
		for _, test := range []struct {
			body  string
			valid bool
		}{
			{"passes := 1\n" + uniform + "passes++\nfor _ in 0..passes { " + sync + " }\n" + divergent, true},
			{uniformArms + "if in[0] { " + sync + " } else " + divergentArms + "{}", true},
			{uniform + divergent + sync, false},
			{divergent + uniform + sync, false},
			{divergentArms + uniformArms + "{ " + sync + " }", false},
		} {
			source := chainBuffers + "proc p() {\n" + test.body + "\n}\nkernel workgroup_size(4) { p() }"
			if test.valid {
				expect(t, compile(t, source), []uint32{1000}, 7, 7, 7, 7)
			} else {
				expectFault(t, faults(t, text.Options{}, "k.iso", source), "V010")
			}
		}
	}
}
