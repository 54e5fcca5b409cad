package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte"
)

// sweep compares subjects with the record or the host.
type sweep struct {
	subjects []subject
	fraction int
	record   record
	// recompute does the host's arithmetic even where the record has a row.
	recompute bool
	// source names the target whose results of a function are measured.
	source string
	// save, if not nil, is called when the record may have grown.
	save func(record) error
	out  io.Writer
}

// answer is one subject's checksums for one part.
type answer struct {
	checksums []uint32
	err       error
}

// run prints a line for each part, and counts those that fail.
func (s *sweep) run(ctx context.Context, parts []part) (failed int) {
	// Each subject runs some parts ahead, so that neither it nor the host waits for the other.
	const ahead = 16
	answers := make([]chan answer, len(s.subjects))
	for i, subject := range s.subjects {
		answers[i] = make(chan answer, ahead)
		go func() {
			for _, p := range parts {
				checksums, err := subject.checksums(ctx, p, blocks/s.fraction)
				answers[i] <- answer{checksums, err}
			}
		}()
	}
	for _, p := range parts {
		start := time.Now()
		r, basis, err := s.check(ctx, p, answers)
		verdict := "ok"
		if err != nil {
			verdict = "FAIL"
			failed++
		}
		line := fmt.Sprintf("%-4s %-11s %16s %-6s %5.1f s", verdict, p.name, r.Digest, basis, time.Since(start).Seconds())
		if r.Input != "" {
			line += fmt.Sprintf("  %s ULP at %s", r.worstText(), r.Input)
		}
		if err != nil {
			line += strings.ReplaceAll("\n"+err.Error(), "\n", "\n     ")
		}
		_, _ = fmt.Fprintln(s.out, line) // The exit code still tells.
	}
	return failed
}

// check takes one answer from each subject. basis says where the expected digest came from.
func (s *sweep) check(ctx context.Context, p part, channels []chan answer) (r row, basis string, err error) {
	var want []uint32
	var faults []error
	fromHost := func() {
		basis = "host"
		r, want, err = s.compute(ctx, p)
		faults = append(faults, err)
	}
	r, recorded := s.record.find(p.name, s.fraction)
	basis = "record"
	if !recorded || s.recompute {
		fromHost()
	}
	var answers []answer
	for _, channel := range channels {
		answers = append(answers, <-channel)
	}
	if basis == "record" {
		// A digest cannot tell which block differs, but the checksums of a subject that has it can.
		if i := slices.IndexFunc(answers, func(a answer) bool { return digest(a.checksums) == r.Digest }); i >= 0 {
			want = answers[i].checksums
		} else {
			fromHost()
		}
	}
	for i, a := range answers {
		if a.err == nil && want != nil {
			a.err = compare(ctx, s.subjects[i], p, a.checksums, want)
		}
		if a.err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", s.subjects[i].name, a.err))
		}
	}
	return r, basis, errors.Join(faults...)
}

// compute does the host's side, and holds it against the promised error and the record.
func (s *sweep) compute(ctx context.Context, p part) (row, []uint32, error) {
	e, err := expect(ctx, p, blocks/s.fraction, s.source)
	if err != nil {
		return row{}, nil, err
	}
	r := e.summary(p, s.fraction)
	if p.function != nil && r.Worst > p.function.Limit {
		return r, e.checksums, fmt.Errorf("the error on %s is over %v ULP", s.source, p.function.Limit)
	}
	grown := s.record
	for _, fraction := range recordedFractions {
		if fraction < s.fraction {
			continue
		}
		if grown, err = grown.with(e.summary(p, fraction)); err != nil {
			return r, e.checksums, err
		}
	}
	s.record = grown
	if s.save != nil {
		err = s.save(grown)
	}
	return r, e.checksums, err
}

// compare names the first wrong input of the first wrong block.
func compare(ctx context.Context, s subject, p part, got, want []uint32) error {
	var wrong []int
	for ordinal := range want {
		if got[ordinal] != want[ordinal] {
			wrong = append(wrong, ordinal)
		}
	}
	if wrong == nil {
		return nil
	}
	detail, err := firstDifference(ctx, s, p, wrong[0])
	return errors.Join(fmt.Errorf("%d of %d blocks differ; %s", len(wrong), len(want), detail), err)
}

func firstDifference(ctx context.Context, s subject, p part, ordinal int) (string, error) {
	var o operands
	p.fill(&o, ordinal)
	got, err := s.fetch(ctx, p, ordinal)
	if err != nil {
		return "the first cannot be fetched", err
	}
	want, err := rightResults(ctx, p, &o, ordinal)
	if err != nil {
		return "the reference cannot run the first", err
	}
	for i := range want {
		if got[i] != want[i] {
			return fmt.Sprintf("%s for %s gave 0x%08X, want 0x%08X", p.text, p.input(&o, i), got[i], want[i]), nil
		}
	}
	return fmt.Sprintf("the first, from index 0x%08X, is right in a kernel that stores each result", firstIndex(ordinal)), nil
}

// rightResults asks the reference for those of a function, whose exact bits Go does not know.
func rightResults(ctx context.Context, p part, o *operands, ordinal int) (*block, error) {
	if p.function == nil {
		var results block
		p.apply(o, &results)
		return &results, nil
	}
	reference, err := open(ctx, isobyte.Reference)
	if err != nil {
		return nil, err
	}
	defer reference.device.Close()
	return reference.fetch(ctx, p, ordinal)
}
