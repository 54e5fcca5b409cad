package runner

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
)

func (s *session) report(info device.Info, missing error) *Report {
	r := &Report{
		Target: s.table.Name, TableDigest: s.table.Digest, Claim: s.table.Claims, Setup: s.Setup.Name,
		Driver: info.Driver, GPU: info.GPU, Level: info.Level, Platform: runtime.GOOS + "/" + runtime.GOARCH, Note: s.Setup.Emulated,
		Features: s.Features, Dropped: info.Faults, Whole: s.Whole && !s.Brief, Kernels: s.kernels, Forms: s.formCounts(),
	}
	r.Missing, _ = errors.AsType[*device.UnavailableError](missing)
	if r.Missing != nil {
		r.Note = r.Missing.Problem
	}
	for _, c := range s.Cases {
		if s.results[c] == nil {
			s.settle(c, Blocked, "")
		}
		r.Cases = append(r.Cases, *s.results[c])
	}
	return r
}

func words(data []byte) []uint32 {
	list := make([]uint32, 0, len(data)/4)
	for word := range slices.Chunk(data, 4) {
		list = append(list, binary.LittleEndian.Uint32(word))
	}
	return list
}

func (f *failure) summary() string {
	if d := f.Difference; d != nil {
		return fmt.Sprintf("%s[%d]: expected %s, actual %s", d.Buffer, d.Element, hexWords(words(d.Want)), hexWords(words(d.Got)))
	}
	return f.Err.Error()
}

// problem is the summary without the name of the kept code, which differs from kernel to kernel.
func (f *failure) problem() string {
	if refusal, ok := errors.AsType[*device.DriverError](f.Err); ok && refusal.Source != "" {
		return strings.ReplaceAll(f.summary(), filepath.Base(refusal.Source), "")
	}
	return f.summary()
}

func (f *failure) describe() Failure {
	program := f.Case.Program
	if f.kernel != nil {
		program = f.kernel.Program
	}
	result := Failure{Case: f.Case.Name, Optimized: !f.mode.NoOptimize, Features: f.mode.Features, ABI: f.mode.ABI, Problem: f.summary()}
	source, err := text.Print(program)
	if err != nil {
		source, _ = irjson.Format(program) // Only this form can hold an unknown variant.
	}
	result.Program = string(source)
	if f.shared {
		result.Problem = "the case passes alone, but not beside others: " + result.Problem
	}
	if f.Run != nil {
		result.Groups, result.Inputs = f.Run.Groups, map[string][]uint32{}
		for _, buffer := range program.HostBuffers() {
			result.Inputs[buffer.Name] = words(f.Run.Inputs[buffer.Name])
		}
	}
	if d := f.Difference; d != nil {
		result.Difference = &Difference{d.Buffer, d.Element, words(d.Want), words(d.Got)}
	}
	return result
}
