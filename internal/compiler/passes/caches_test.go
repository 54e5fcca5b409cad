package passes_test

import (
	"bytes"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
)

func TestScalarCodeGoesInLockstepOnlyForTheCache(t *testing.T) {
	for loop, want := range map[string]bool{
		"for k in 0..1000 { total += a[k+i] }":         false,
		"for k in 0..1000 { total = total*total + i }": false,
		"for k in 0..100 { total += a[k*300+i] }":      false,
		"for k in 0..1000 { total += a[k*300+i] }":     true,
		"for k in 0..100 { total += a[k*1024+i] }":     true,
		"for k in 0..len(a) { total += a[k*300+i] }":   true,
	} {
		p := kernelOf(t, 8, "total := 0\n"+loop+"\nout[i] = total")
		code := must(lower.Lower(p, targets.Find("go"), lower.Options{}))(t).Code
		if kept := bytes.Contains(code, []byte("var total_0 [8]uint32")); kept != want {
			t.Errorf("the total is kept in an array: %t, want %t, in:\n%s", kept, want, loop)
		}
	}
}
