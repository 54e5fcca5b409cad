package spelling

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// ForItsFile rewords a fault of the validator if it lies in a .iso file.
func ForItsFile(fault *source.Error) *source.Error {
	if strings.EqualFold(filepath.Ext(fault.Pos.File), ".iso") {
		return Reworded(fault)
	}
	return fault
}

// Reworded gives a fault of the validator, which speaks of the IR, in the words of the text form.
// What stands in backquotes is the user's own, and stays. Rewording twice changes nothing more.
func Reworded(fault *source.Error) *source.Error {
	reworded := *fault
	if parts := laterFeature().FindStringSubmatch(fault.Message); parts != nil && fault.Code == rule.LaterSpec {
		reworded.Message = feature(parts[1]) + parts[2]
		reworded.Fix = "write `spec " + parts[3] + "` on the first line"
		return &reworded
	}
	reworded.Message = reword(fault.Message)
	reworded.Fix = reword(textFix(fault))
	return &reworded
}

// Conversion words the fix for a value of one type in a place that needs another.
func Conversion(from, to variant.Type) string {
	switch {
	case form.CastOf(from, to) != form.None:
		return fmt.Sprintf("convert it, as in `%s(x)`", Type(to))
	case from.Words() == 1 && form.CastOf(from, to.Lane()) != form.None:
		return fmt.Sprintf("convert it to a lane first, as in `%s(%s(x))`", Type(to), Type(to.Lane()))
	}
	return fmt.Sprintf("build it from its lanes, as in `%s(x.x, x.y, ...)`", Type(to))
}

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	laterFeature = pattern("^`([A-Z][\\w.]*|primitive[\\w.]*)`( needs spec ([\\d.]+),.*)$")
	twoTypes     = pattern(`(?:is|cast) (\w+)(?:, not| to) (\w+)$`)
	oneOperand   = pattern(`does not take (\w+)$`)
	phrase       = pattern("`[^`]*`|If, Loop and Block|If not|\\ban op\\b|the (?:Load|Store|Atomic) on|\\w+")
)

// textFix replaces a fix that the text form cannot follow as it stands.
func textFix(fault *source.Error) string {
	if types := twoTypes().FindStringSubmatch(fault.Message); types != nil && variant.Type(types[1]).Known() && variant.Type(types[2]).Known() {
		return Conversion(variant.Type(types[1]), variant.Type(types[2]))
	}
	// Converting a vector would be accepted, but would keep only its first lanes.
	if operand := oneOperand().FindStringSubmatch(fault.Message); operand != nil && variant.Type(operand[1]).Words() > 1 {
		return "apply it to each lane, such as `v.x` and `v.y`"
	}
	switch fault.Code {
	case rule.Nesting:
		return fmt.Sprintf("keep within %d levels, of which a `while` takes two: join conditions with `&&`, or merge loops", limit.Nesting)
	case rule.Condition:
		return "convert it, as in `bool(x)`"
	case rule.Impure:
		return "make the func a proc, or pass it the values that it needs"
	case rule.Barrier:
		return strings.Replace(fault.Fix, "or bound the same", "or bound, and any jump that skips it, the same", 1)
	}
	return fault.Fix
}

// feature words a name such as Min or Add.I32.
func feature(name string) string {
	switch name {
	case "Break":
		return "`break` or `while`"
	case "Atomic.Workgroup":
		return "an atomic on a workgroup buffer"
	}
	if op, at, typed := strings.Cut(name, "."); typed && variant.Type(at).Known() {
		return reword(op) + " on " + Type(variant.Type(at))
	}
	if worded, found := words()[name]; found {
		return worded
	}
	return source.Quote(name)
}

func reword(text string) string {
	return phrase().ReplaceAllStringFunc(text, func(found string) string {
		if worded, known := words()[found]; known {
			return worded
		}
		return found
	})
}

var words = sync.OnceValue(func() map[string]string {
	words := map[string]string{
		"If, Loop and Block": "`if`, loops and blocks",
		"the Load on":        "the load from", "the Store on": "the store to", "the Atomic on": "the atomic on",
		"an op": "a func", "op": "func", "ops": "funcs", "cast": "convert", "Let": "`:=`", "If": "`if`", "Loop": "loop", "Block": "block",
		"Barrier": "barrier", "Return": "`return`", "Break": "`break`", "Select": "`select`",
		"Load": "load", "Store": "store", "Atomic": "atomic", "BufLen": "`len`",
		"Vector": "a value built from its lanes", "Lane": "a lane", "LitU64": "a constant of 64 bits",
	}
	for _, id := range []string{"InvocationId", "WorkgroupId", "LocalId", "NumWorkgroups", "TeamShuffle", "TeamBallot", "UniformLoad"} {
		words[id] = "`" + snakeCase(id) + "`"
	}
	for text, t := range Types {
		words[string(t)] = text
	}
	for text, access := range Accesses {
		words[string(access)] = text
	}
	for text, op := range BinaryOps {
		words[string(op)] = "`" + text + "`"
	}
	for text, op := range UnaryOps {
		words[string(op)] = "`" + text + "`"
	}
	for text, op := range TernaryOps {
		words[string(op)] = "`" + text + "`"
	}
	return words
})
