package device

import (
	"errors"
	"testing"

	"github.com/isobyte/isobyte/lower"
)

func TestBytesPastSignedIndexesAreALimit(t *testing.T) {
	resource := lower.Resource{Name: "far", ElementBytes: 1, MaxBytes: 1 << 31}
	if err := checkSize(&resource, 1<<31); err != nil {
		t.Error(err)
	}
	if err := checkSize(&resource, 1<<31+1); !errors.As(err, new(*LimitError)) {
		t.Errorf("got %v, want a LimitError", err)
	}
}
