package llvm

import (
	"testing"

	"github.com/isobyte/isobyte/conformance/conformtest"
)

func TestConformance(t *testing.T) { conformtest.Run(t, Target) }
