package lower_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/wgsl"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/manual"
	"github.com/isobyte/isobyte/lower"
)

func TestTheManualsTraceIsTrue(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := manual.Steps(string(page))
	if len(blocks) < 5 {
		t.Fatalf("the page has %d titled blocks", len(blocks))
	}
	result := mustLower(t, kerneltest.Parse(t, blocks[0].Contents, nil), wgsl.Target, lower.Options{DumpAfter: lower.AllStages})
	texts := map[string]string{"clip.wgsl": string(result.Code)}
	for _, dump := range result.Dumps {
		texts["after-"+dump.Stage] = dump.Text
	}
	for _, block := range blocks[1:] {
		if diff := cmp.Diff(block.Contents, texts[block.File]); diff != "" {
			t.Errorf("%s (-manual +real):\n%s", block.File, diff)
		}
	}
}

func TestManyVariablesStayWithinTheGuarantee(t *testing.T) {
	p := kernel(t, "private own [1024]u32", `x := local_id.x
		own[x] = 1
		unroll for k in 0..1100 { for j in 0..x { x += a[j+k] } }
		out[0] = own[x]`)
	code := string(mustLower(t, p, wgsl.Target, lower.Options{}).Code)
	_, function, _ := strings.Cut(code, "@compute")
	if scalars := len(regexp.MustCompile(`\bvar \w+ =`).FindAllString(function, -1)); scalars == 0 || 4096+4*scalars > 8192 {
		t.Errorf("%d variables stand beside the array", scalars)
	}
}
