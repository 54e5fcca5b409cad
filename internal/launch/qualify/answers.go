package qualify

import (
	"bytes"
	"context"

	"github.com/isobyte/isobyte/lower"
)

// AnsweredTrial is a trial with the reference's bytes, for a host that has no reference.
type AnsweredTrial struct {
	Manifest *lower.Manifest `json:"manifest"`
	Text     string          `json:"text"`
	Cases    []AnsweredCase  `json:"cases"`
}

// AnsweredCase is one dispatch of an AnsweredTrial.
type AnsweredCase struct {
	Name   string    `json:"name"`
	Groups [3]uint32 `json:"groups"`
	Before [][]byte  `json:"before"`
	// After has nil for a buffer that does not change.
	After [][]byte `json:"after"`
}

// Answered gives the whole exam for the portable code of a target whose code is text.
func Answered(target lower.Target) (trials []AnsweredTrial, err error) {
	all, err := builtIn()
	if err != nil {
		return nil, err
	}
	for _, p := range packsOf(all) {
		program := p.program()
		lowered, err := lower.Lower(program, target, lower.Options{})
		if err != nil {
			return nil, err
		}
		trial := AnsweredTrial{Manifest: lowered.Manifest, Text: string(lowered.Code)}
		for i, c := range p {
			before := p.buffers(i)
			after, err := expected(context.Background(), program, c.groups, before)
			if err != nil {
				return nil, err
			}
			for j := range after {
				if bytes.Equal(after[j], before[j]) {
					after[j] = nil
				}
			}
			trial.Cases = append(trial.Cases, AnsweredCase{Name: c.name, Groups: c.groups, Before: before, After: after})
		}
		trials = append(trials, trial)
	}
	return trials, nil
}
