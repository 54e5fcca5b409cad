package acceptance

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// shipTutorial builds the tutorial's program against a checkout, and runs it with nothing on the path.
func (s shell) shipTutorial(checkout string) {
	const page = "docs/tutorial.md"
	for _, step := range s.steps(page) {
		if step.File != "" {
			s.must(step.Save(s.folder))
		} else if strings.HasPrefix(step.Command, "isobyte bind") {
			s.run(step.Command)
		}
	}
	s.run("go mod init plate && go mod edit -replace 'github.com/isobyte/isobyte=" + checkout + "' && go mod tidy -e && go build")
	want := plateInPlainGo()
	if got := s.run("PATH= ./plate"); got != want {
		s.Errorf("the program prints %q, want %q", got, want)
	}
	text, err := os.ReadFile(filepath.Join(root, page))
	if s.must(err); !strings.Contains(string(text), want) {
		s.Errorf("the page does not show %q", want)
	}
}

func plateInPlainGo() string {
	const width, steps = 256, 1000
	const middle = width/2*width + width/2
	heat, next := make([]float32, width*width), make([]float32, width*width)
	heat[middle] = 1e6
	for range steps {
		for i, own := range heat {
			x, y := i%width, i/width
			around := heat[y*width+max(x-1, 0)] + heat[y*width+min(x+1, width-1)] + heat[max(y-1, 0)*width+x] + heat[min(y+1, width-1)*width+x]
			next[i] = own + float32(0.2*(around-float32(4*own)))
		}
		heat, next = next, heat
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, heat) // Floats have a fixed size.
	return fmt.Sprintf("%g in the middle, digest %.8x\n", heat[middle], sha256.Sum256(raw))
}
