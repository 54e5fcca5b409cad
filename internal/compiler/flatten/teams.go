package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// shuffle moves a value word by word.
func (f *flattener) shuffle(e *ir.TeamShuffle) value {
	f.Use(form.TeamShuffle)
	given := f.expr(e.Value)
	lane, words := f.word(e.Lane), f.toWords(given)
	for i, word := range words {
		words[i] = f.Emit(lir.Shuffle, lir.Word, word, lane)
	}
	return f.fromWords(given.of, words)
}

func (f *flattener) ballot(e *ir.TeamBallot) value {
	f.Use(form.TeamBallot)
	return scalar(ir.U32, f.Emit(lir.Ballot, lir.Word, f.truth(e.Cond)))
}

// uniformLoad reads element 0 in place of one out of bounds, since the instruction has no guard.
func (f *flattener) uniformLoad(e *ir.UniformLoad) value {
	f.Use(form.UniformLoadWorkgroup)
	b, index := f.buffers[e.Buffer], f.word(e.Index)
	inside := f.Apply(form.LtU32, index, f.length(b))
	index = f.Select(inside, index, f.Word(0))
	f.Emit(lir.Barrier, lir.Void)
	loaded := f.load(b, index, func(array *lir.Buffer, _, at *lir.Instr) *lir.Instr { return f.UniformLoad(array, at) })
	f.Emit(lir.Barrier, lir.Void)
	for i, part := range loaded.parts {
		if part != nil {
			f.useIfSplit(loaded.of, form.SelectU64)
			loaded.parts[i] = f.Select(inside, part, f.Const(part.Class, 0))
		}
	}
	return loaded
}
