package passes

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// ownPrefix starts every name that a target's rows and templates declare.
	ownPrefix = "iso_"
	// maxStem keeps names within every target's limit.
	maxStem = 32
)

// spellNames gives buffers and results safe, unique names that still show the user's.
//
// A name is a lower-case stem, an underscore and a number, which is the shape of no keyword, and
// of hardly any built-in or macro; a target lists those few. A result without a name gets t and a
// number.
func spellNames(k *lir.Kernel, options *Options) {
	n := idleNamers.Get()
	defer idleNamers.Put(n)
	*n = namer{taken: reuse.Emptied(n.taken), stems: reuse.Emptied(n.stems), words: map[string]bool{}, prefixes: []string{ownPrefix}}
	for _, word := range options.Reserved {
		if prefix, ok := strings.CutSuffix(word, "*"); ok {
			n.prefixes = append(n.prefixes, prefix)
		} else if last := len(word) - 1; last > 0 && word[last] >= '0' && word[last] <= '9' {
			n.words[word] = true
		}
	}
	for _, buffer := range slices.Concat(k.Buffers, k.Parameters) {
		buffer.Name = n.next(n.stem(buffer.Name))
	}
	lir.Walk(k.Body, func(in *lir.Instr) {
		switch {
		case in.Class == lir.Void:
		case in.Name != "":
			in.Name = n.next(n.stem(in.Name))
		case options.Numbered:
		case in.Op == lir.Var:
			in.Name = n.next(in.Args[0].Name[:max(strings.LastIndexByte(in.Args[0].Name, '_'), 0)] + "_")
		default:
			in.Name = n.next("t")
		}
	})
}

var idleNamers reuse.Pool[namer]

type namer struct {
	// taken counts the names made from each stem.
	taken    map[string]*int
	stems    map[string]string
	words    map[string]bool
	prefixes []string
	// spelled holds all names end to end, so that one name costs no allocation.
	spelled strings.Builder
}

// stem reduces a user's name to letters, digits and single underscores, and ends it with one.
func (n *namer) stem(name string) string {
	if stem, ok := n.stems[name]; ok {
		return stem
	}
	spelled := make([]byte, 0, maxStem+1)
	for _, c := range []byte(strings.ToLower(name)) {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' {
			spelled = append(spelled, c)
		} else if len(spelled) > 0 && spelled[len(spelled)-1] != '_' {
			spelled = append(spelled, '_')
		}
		if len(spelled) == maxStem {
			break
		}
	}
	stem := string(append(bytes.TrimSuffix(spelled, []byte("_")), '_'))
	unsafe := stem[0] < 'a'
	for _, prefix := range n.prefixes {
		unsafe = unsafe || strings.HasPrefix(stem, prefix)
	}
	if unsafe {
		stem = "v_" + strings.TrimPrefix(stem, "_")
	}
	n.stems[name] = stem
	return stem
}

func (n *namer) next(stem string) string {
	if stem == "_" {
		stem = "t"
	}
	count := n.taken[stem]
	if count == nil {
		count = new(int)
		n.taken[stem] = count
	}
	for {
		var digits [20]byte
		start := n.spelled.Len()
		n.spelled.WriteString(stem)
		n.spelled.Write(strconv.AppendInt(digits[:0], int64(*count), 10))
		*count++
		if name := n.spelled.String()[start:]; !n.words[name] {
			return name
		}
	}
}
