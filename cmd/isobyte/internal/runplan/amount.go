package runplan

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	numbers "github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
)

// SyntaxError reports a flag's value that no program would take.
type SyntaxError struct{ Flag, Value, Fix string }

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("--%s cannot take %s. Fix: %s.", e.Flag, source.Quote(e.Value), e.Fix)
}

// errFollowOn is for an amount that rests on something whose own fault is reported.
var errFollowOn = errors.New("an earlier fault")

const perInvocation = "/invocation"

var units = []struct {
	suffix string
	bytes  uint64
}{{"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"B", 1}}

// amount reads N, or the length of a buffer that has its contents: BUF, BUF/N or BUF/4KiB, rounded up.
func (j *Job) amount(flag, text string) (count uint64, follows following, err error) {
	count, err = numbers.Natural(text)
	if err == nil {
		return count, follows, nil
	}
	if errors.Is(err, strconv.ErrRange) {
		return 0, follows, tooMany(flag, text)
	}
	malformed := &SyntaxError{flag, text, "write a whole number, or a buffer's length as in `data`, `data/8` or `data/4KiB`"}
	name, divisor, divided := strings.Cut(text, "/")
	i := j.signature.Index(name)
	switch {
	case i < 0:
		return 0, follows, malformed
	case j.contents[i] == nil:
		return 0, follows, dispatch.Refuse("give that buffer with --in or --set", "--%s needs the length of %s", flag, j.signature[i])
	case j.contents[i].failed:
		return 0, follows, errFollowOn
	case !divided:
		divisor = "1"
	}
	of := j.contents[i]
	run, unit, ok := parseRun(divisor, j.signature[i].ElementBytes())
	if !ok {
		return 0, follows, malformed
	}
	return dispatch.Ceil(dispatch.Ceil(uint64(of.size), unit), run), of.following, checkCut(flag, text, of, run, unit)
}

// parseRun reads a positive number of elements, or of one of the units.
func parseRun(text string, elementBytes uint64) (count, unit uint64, ok bool) {
	unit = elementBytes
	for _, candidate := range units {
		if digits, found := strings.CutSuffix(text, candidate.suffix); found && !strings.HasPrefix(text, "0x") {
			text, unit = digits, candidate.bytes
			break
		}
	}
	count, err := numbers.Natural(text)
	return count, unit, err == nil && count > 0
}

// elements is amount for --zero, which also takes N/invocation.
func (j *Job) elements(text string) (uint64, following, error) {
	each, scaled := strings.CutSuffix(text, perInvocation)
	count, follows, err := j.amount("zero", each)
	if err != nil || !scaled {
		return count, follows, err
	}
	if _, isPipeline := j.program.(*ir.Pipeline); isPipeline {
		return 0, follows, &SyntaxError{"zero", text, "a pipeline has no one grid, so give a number or a buffer's length"}
	}
	if j.invocations == nil {
		return 0, follows, errFollowOn
	}
	for _, factor := range j.invocations {
		var high uint64
		if high, count = bits.Mul64(count, factor); high != 0 {
			return 0, follows, tooMany("zero", text)
		}
	}
	return count, follows.or(j.gridFollows), nil
}

func tooMany(flag, text string) error {
	return dispatch.Refuse("use fewer than 2^32", "--%s asks for too many: %s", flag, source.Quote(text))
}

// grid reads --groups or --invocations.
func (j *Job) grid() error {
	request := j.request
	kernel, hasGrid := j.program.(*ir.Program)
	if !hasGrid {
		return nil
	}
	flag, text := "groups", request.Groups
	if request.Invocations != "" {
		flag, text = "invocations", request.Invocations
	}
	counts := [3]uint64{1, 1, 1}
	parts := strings.Split(text, ",")
	if len(parts) > len(counts) {
		return &SyntaxError{flag, text, "give one to three counts, as in 16,16"}
	}
	var err error
	j.gridFollows = following{}
	for axis, part := range parts {
		var follows following
		if counts[axis], follows, err = j.amount(flag, strings.TrimSpace(part)); err != nil {
			return err
		}
		j.gridFollows = j.gridFollows.or(follows)
	}
	if j.Groups, err = dispatch.Groups(counts, request.Invocations != "", kernel.WorkgroupSize); err != nil {
		return err
	}
	if request.Invocations == "" {
		for axis, size := range kernel.WorkgroupSize {
			counts[axis] *= uint64(size)
		}
	}
	j.invocations = counts[:]
	return nil
}

// ParseInvocation reads the id X[,Y[,Z]] of one invocation.
func ParseInvocation(flag, text string) (id [3]uint32, err error) {
	for axis, part := range strings.Split(text, ",") {
		number, err := numbers.Natural(strings.TrimSpace(part))
		if err != nil || axis >= len(id) || number != uint64(uint32(number)) {
			return id, &SyntaxError{flag, text, "give an invocation's id, as in 5 or 5,0,0"}
		}
		id[axis] = uint32(number)
	}
	return id, nil
}
