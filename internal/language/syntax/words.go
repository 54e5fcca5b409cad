package syntax

import (
	"maps"
	"slices"

	"github.com/isobyte/isobyte/internal/language/spelling"
)

// The words that name ids, each followed by an axis.
const (
	InvocationID  = "invocation_id"
	WorkgroupID   = "workgroup_id"
	LocalID       = "local_id"
	NumWorkgroups = "num_workgroups"
	WorkgroupSize = "workgroup_size"
)

// The words of the grammar, by where they stand. Callers must not change the lists.
var (
	// Reserved words are never names. All others count only where the grammar expects them.
	Reserved = slices.Concat(IDWords, TruthWords, []string{
		"barrier", "break", "const", "continue", "else", "for", "func", "if", "import", "proc", "return", "unroll", "var", "while",
	})
	IDWords    = []string{InvocationID, WorkgroupID, LocalID, NumWorkgroups, WorkgroupSize}
	TruthWords = []string{"false", "true"}
	// DeclarationWords start a declaration at the top of a file.
	DeclarationWords = append(slices.Sorted(maps.Keys(spelling.Accesses)),
		"spec", "import", "param", "const", "define", "func", "proc", "kernel", "pipeline", "type", "test")
	// StatementWords start a statement.
	StatementWords = []string{
		"barrier", "break", "case", "const", "continue", "default", "for", "if", "private", "return", "switch", "temporary",
		"unroll", "var", "while", "workgroup",
	}
	// InnerWords stand further on in a declaration or a statement.
	InnerWords = []string{"binding", "else", "groups", "holds", "in", "invocations", "step", "struct"}
)

// reservedByFirst holds the reserved words by their first byte, which is quicker than hashing each name.
var reservedByFirst = func() (byFirst [256][]string) {
	for _, word := range Reserved {
		byFirst[word[0]] = append(byFirst[word[0]], word)
	}
	return byFirst
}()

func isKeyword(word string) bool { return slices.Contains(reservedByFirst[word[0]], word) }

// Operators lists the signs that compute or assign, the longer before those that they start with.
func Operators() (texts []string) {
	for _, list := range signs {
		for _, op := range list {
			if op.Level > 0 || op.Prefix || op.Updates != nil || op.Text == "=" || op.Text == ":=" || op.Text == ".." {
				texts = append(texts, op.Text)
			}
		}
	}
	return texts
}
