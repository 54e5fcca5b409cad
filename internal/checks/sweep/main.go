// Command sweep runs each float operator, cast and math function on 2^32 inputs, and compares any
// number of targets with the host's arithmetic or with the record of it. See docs/math.md.
//
// The binary needs no Go and no checkout.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/host/files"
)

type options struct {
	targets, parts, source, record string
	fraction                       int
	portable, recompute            bool
}

func main() {
	var o options
	flag.StringVar(&o.targets, "targets", "c", "the targets, with commas between; NAME"+portableSuffix+" uses no device feature")
	flag.BoolVar(&o.portable, "portable", false, "also run NAME"+portableSuffix+" for each target that uses a feature")
	flag.StringVar(&o.parts, "parts", "all", "all, operators, math, or names such as sqrt,fma,exp")
	flag.IntVar(&o.fraction, "fraction", 1, "run 1/`N` of the inputs; the record serves 1, 16, 256 and 4096")
	flag.BoolVar(&o.recompute, "recompute", false, "do the host's arithmetic even where the record has its digest")
	flag.StringVar(&o.source, "source", "c", "the `target` on which the errors of the math functions are measured")
	flag.StringVar(&o.record, "record", "", "use this `file` as the record, and add to it; a new one starts as the built-in record")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "%q is no flag\nFix: put commas, not spaces, between names\n", flag.Arg(0))
		os.Exit(2)
	}
	if err := run(context.Background(), o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	if o.fraction < 1 || o.fraction > blocks {
		return fmt.Errorf("-fraction is %d\nFix: give a number from 1 to %d", o.fraction, blocks)
	}
	parts, err := pickParts(strings.Split(o.parts, ","))
	if err != nil {
		return err
	}
	names := strings.Split(o.targets, ",")
	for _, name := range slices.Concat(names, []string{o.source}) {
		if err := checkName(name); err != nil {
			return err
		}
	}
	s := sweep{fraction: o.fraction, recompute: o.recompute, source: o.source, out: out}
	if s.record, err = loadRecord(o.record); err != nil {
		return err
	}
	if o.record != "" {
		s.save = func(r record) error { return files.Write(ctx, files.Bytes(o.record, []byte(r.String()))) }
	}
	var skipped []string
	s.subjects, skipped = openAll(ctx, names, o.portable, out)
	for _, subject := range s.subjects {
		defer subject.device.Close()
	}
	if len(s.subjects) > 0 {
		if failed := s.run(ctx, parts); failed > 0 {
			err = fmt.Errorf("%d of %d parts failed", failed, len(parts))
		}
	}
	if skipped != nil {
		err = errors.Join(err, fmt.Errorf("skipped: %s", strings.Join(skipped, ", ")))
	}
	return err
}

func loadRecord(path string) (record, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return parseRecord("record.tsv", recordText)
	}
	if err != nil {
		return nil, err
	}
	return parseRecord(path, string(data))
}

// openAll says what each target runs on, or why it is skipped.
func openAll(ctx context.Context, names []string, portable bool, out io.Writer) (subjects []subject, skipped []string) {
	for i := 0; i < len(names); i++ {
		s, err := open(ctx, names[i])
		if err != nil {
			_, _ = fmt.Fprintf(out, "%s: skipped: %v\n", names[i], err)
			skipped = append(skipped, names[i])
			continue
		}
		info := s.device.Info()
		_, _ = fmt.Fprintf(out, "%s: %s, features %v\n", s.name, info.Driver, info.Features.Names())
		subjects = append(subjects, s)
		twin := strings.TrimSuffix(s.name, portableSuffix) + portableSuffix
		if portable && info.Features != 0 && !slices.Contains(names, twin) {
			names = append(names, twin)
		}
	}
	return subjects, skipped
}
