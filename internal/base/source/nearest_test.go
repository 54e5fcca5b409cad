package source_test

import (
	"testing"

	"github.com/isobyte/isobyte/internal/base/source"
)

func TestNearestPrefersTheSameStart(t *testing.T) {
	for wrong, want := range map[string]string{"wgls": "wgsl", "gls": "glsl", "vulkan": ""} {
		if got := source.Nearest(wrong, []string{"glsl", "wgsl"}); got != want {
			t.Errorf("%s: got %q, want %q", wrong, got, want)
		}
	}
}
