package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// edit is a changed text, with a few words on the change.
type edit struct{ what, result string }

// swaps holds pairs of a token and what replaces it. Symbols stand between spaces, which tells an
// operator from a pointer or a type's argument.
var swaps = slices.Concat([]string{
	" + ", " - ", " - ", " + ", " * ", " + ", " / ", " % ", " % ", " / ", " & ", " | ", " | ", " & ", " ^ ", " | ",
	" << ", " >> ", " >> ", " << ", " && ", " || ", " || ", " && ",
	" < ", " <= ", " <= ", " < ", " > ", " >= ", " >= ", " > ", " == ", " != ", " != ", " == ",
	"min(", "max(", "max(", "min(", "min.", "max.", "max.", "min.", "UMin ", "UMax ", "UMax ", "UMin ",
	".lt.", ".le.", ".le.", ".lt.", ".gt.", ".ge.", ".ge.", ".gt.", ".eq.", ".ne.", ".ne.", ".eq.", "add.", "sub.", "and.", "or.",
	"LessThan ", "LessThanEqual ", "IEqual ", "INotEqual ", "INotEqual ", "IEqual ", "IAdd ", "ISub ", "ISub ", "IAdd ",
	"true", "false", "false", "true", "ConstantTrue", "ConstantFalse", "ConstantFalse", "ConstantTrue",
	"@!", "@", "!$", "$", "~$", "$", "LogicalNot ", "CopyObject ", "not.", "mov.", "break", "continue",
	"32.add", "32.sub", "}.add", "}.sub", "32.sub", "32.add", "64.add", "64.sub", "64.sub", "64.add", "32.and", "32.or", "32.or", "32.and",
	".lt_", ".le_", ".le_", ".lt_", ".gt_", ".ge_", ".ge_", ".gt_", "32.eq ", "32.ne ", "32.ne ", "32.eq ", "_i32_u", "_i32_s", ".shr_u", ".shr_s",
	".Load()", ".Load() == false", "group.w", "group.z",
	"${n.letter}", "x", "${n.lane}", "0", "${n.literal}", "${n.quad}", "${n.bytes}", "0", "[$n]", "[0]", "($n)", "(0)",
}, visibility)

// visibility holds the swaps that let one invocation miss another's store.
var visibility = []string{
	"|UniformMemory", "", "|WorkgroupMemory", "", "OpDecorate $buffer Coherent", "", "globallycoherent ", "", " coherent ", " ",
	"AllMemoryBarrier", "GroupMemoryBarrier",
}

var (
	comment = regexp.MustCompile(`//.*|(?m:^\s*;.*)`)
	// number leaves out the digits of names, types and opcodes.
	number = regexp.MustCompile(`(?:^|[\s(,\[{-])(0x[0-9A-Fa-f]+|\d+)`)
)

// withoutComments blanks comments, and keeps every offset.
func withoutComments(text string) string {
	return comment.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat("#", len(found)) })
}

// tokenEdits replaces each token of the pairs, one place at a time.
func tokenEdits(text string, pairs []string) (edits []edit) {
	code := withoutComments(text)
	for pair := range slices.Chunk(pairs, 2) {
		what := fmt.Sprintf("`%s` to `%s`", strings.TrimSpace(pair[0]), strings.TrimSpace(pair[1]))
		for at := range len(code) {
			if strings.HasPrefix(code[at:], pair[0]) {
				edits = append(edits, edit{what, text[:at] + pair[1] + text[at+len(pair[0]):]})
			}
		}
	}
	return edits
}

// numberEdits flips the lowest bit of each number.
func numberEdits(text string) (edits []edit) {
	for _, span := range number.FindAllStringSubmatchIndex(withoutComments(text), -1) {
		digits := text[span[2]:span[3]]
		if value, err := strconv.ParseUint(digits, 0, 64); err == nil {
			changed := strconv.FormatUint(value^1, 10)
			edits = append(edits, edit{fmt.Sprintf("%s to %s", digits, changed), text[:span[2]] + changed + text[span[3]:]})
		}
	}
	return edits
}

// swapOperands exchanges the last two of some placeholders.
func swapOperands(text string, names []string) []edit {
	if len(names) < 2 || !strings.Contains(text, "$"+names[len(names)-1]) {
		return nil
	}
	a, b := "$"+names[len(names)-2], "$"+names[len(names)-1]
	other := map[string]string{a: b, b: a}
	swapped := regexp.MustCompile(`\$\w+`).ReplaceAllStringFunc(text, func(found string) string {
		if other[found] != "" {
			return other[found]
		}
		return found
	})
	return []edit{{"swap " + a + " and " + b, swapped}}
}

// dropLines leaves out each line in turn, except those that define an id.
func dropLines(text string) (edits []edit) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(strings.TrimSpace(line), "%") {
			edits = append(edits, edit{fmt.Sprintf("drop line %d", i+1), strings.Join(slices.Concat(lines[:i], lines[i+1:]), "\n")})
		}
	}
	return edits
}
