package session

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/reference"
)

const (
	// mostBytes bounds all the buffers of a run, of which the page holds several copies.
	mostBytes  = 256 << 20
	usualInput = "random:64KiB"
)

// settings is what the flags say. They are those of `isobyte run` that mean something in a page.
type settings struct {
	request runplan.Request
	text    text.Options
	checks  reference.Options
}

func parseFlags(line string) (*settings, error) {
	s := &settings{text: text.Options{Defines: map[string]string{}, ReadFile: noImport}}
	s.request.ReadFile = new(generator).read
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	s.request.AddInputFlags(flags)
	flags.StringArrayVar(&s.request.Hex, "hex", nil, "")
	flags.StringVar(&s.text.Kernel, "kernel", "", "")
	flags.BoolVar(&s.checks.CheckBounds, "check-bounds", false, "")
	flags.BoolVar(&s.checks.DetectRaces, "check-races", false, "")
	defines := flags.StringArrayP("define", "D", nil, "")

	err := flags.Parse(strings.Fields(line))
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%s is no flag", source.Quote(flags.Arg(0)))
	}
	if err != nil {
		var names []string
		flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		return nil, fmt.Errorf("%w. Fix: use only %s, with no spaces inside a value", err, strings.Join(names, ", "))
	}
	for _, define := range *defines {
		name, value, found := strings.Cut(define, "=")
		if _, seen := s.text.Defines[name]; !found || seen {
			return nil, &runplan.SyntaxError{Flag: "define", Value: define, Fix: "write --define NAME=VALUE, once for each name"}
		}
		s.text.Defines[name] = value
	}
	return s, s.request.CheckSyntax()
}

var (
	randomInput = regexp.MustCompile(`^random:(\d{1,9})(B|KiB|MiB)$`)
	unitBytes   = map[string]int64{"B": 1, "KiB": 1 << 10, "MiB": 1 << 20}
)

// generator makes the inputs of one run. They differ from each other, and are the same in every run.
type generator struct {
	random rand.PCG
	bytes  int64
}

func (g *generator) read(name string) ([]byte, error) {
	parts := randomInput.FindStringSubmatch(name)
	if parts == nil {
		return nil, &runplan.SyntaxError{Flag: "in", Value: name, Fix: "the page has no files, so write a size, as in " + usualInput}
	}
	count, _ := strconv.ParseInt(parts[1], 10, 64) // Nine digits always fit.
	size := count * unitBytes[parts[2]]
	if g.bytes += size; g.bytes > mostBytes {
		return nil, errTooLarge
	}
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(g.random.Uint64())
	}
	return data, nil
}
