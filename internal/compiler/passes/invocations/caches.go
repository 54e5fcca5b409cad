package invocations

import "github.com/isobyte/isobyte/internal/lir"

// A first-level cache of any recent CPU has at least these, in elements of a word.
const (
	lineElements = 16
	cacheSets    = 64
	cacheWays    = 8
)

// thrashes reports whether one invocation's passes would evict the lines that its neighbour needs.
// Without vectors, nothing else repays keeping a loop's variables in arrays.
func (p *profile) thrashes(loop *lir.Instr) bool {
	var lines uint64
	for _, leap := range p.leaps {
		if leap > -lineElements && leap < lineElements {
			continue
		}
		if loop.Op != lir.Loop || loop.Args[1].Op != lir.Const {
			return true
		}
		// A leap of a power of two lines reaches only some of the sets. Of an irregular one, the worst is assumed.
		crowding := min(max(int64(leap)&-int64(leap)/lineElements, 1), cacheSets)
		lines += loop.Args[1].N * uint64(crowding)
	}
	return lines > cacheSets*cacheWays
}
