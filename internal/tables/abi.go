package tables

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

const newestABI = 2

// Measures lists what a default limit may bound. See lower.Measure.
var Measures = []string{"buffers", "invocations", "size_x", "size_y", "size_z", "workgroup_bytes"}

// Setting is an environment variable that a host must set. See lower.Setting.
type Setting struct {
	Pos      source.Pos
	Variable string `yaml:"variable"`
	Value    string `yaml:"value"`
	Driver   string `yaml:"driver"`
	Why      string `yaml:"why"`
}

// Limit is a bound that an API sets unless it is asked for more. See lower.Limit.
type Limit struct {
	Pos     source.Pos
	Name    string `yaml:"name"`
	Of      string `yaml:"of"`
	Default uint32 `yaml:"default"`
}

// Host is what a target says to those who call its code.
type Host struct {
	// ABI is 0 when the file does not say.
	ABI           uint32
	Settings      []Setting
	DefaultLimits []Limit
	// Keywords are patterns of the names that the language keeps.
	Keywords []string
}

func (t *targetLoader) loadHost() {
	// The ABI is not inherited, since a file may replace the skeleton or the runner that understands it.
	t.ABI = t.chain[len(t.tiers)].ABI
	t.checkABI(t.ABI, t.top)
	var lists []yamlx.Text
	for _, file := range slices.Backward(t.chain) {
		if file.Settings != nil {
			t.Settings = file.Settings
		}
		if file.DefaultLimits != nil {
			t.DefaultLimits = file.DefaultLimits
		}
		if file.Keywords != nil {
			lists = file.Keywords
		}
	}
	for _, setup := range append([]Setup{t.Run}, t.Opinions...) {
		t.checkABI(setup.ABI, setup.Pos)
		if setup.ABI != 0 && setup.Runner != "command" {
			t.faults.Add(setup.Pos, "a setup's `abi:` goes with `runner: command`", "remove it; the other runners take every ABI")
		}
	}
	for _, setting := range t.Settings {
		if setting.Variable == "" || setting.Driver == "" || setting.Why == "" {
			t.faults.Add(setting.Pos, "the setting is not whole", "give its `variable`, `value`, `driver` and `why`")
		}
	}
	for _, limit := range t.DefaultLimits {
		t.oneOf("measure", limit.Of, limit.Pos, Measures)
	}
	for _, list := range lists {
		t.loadKeywords(list)
	}
}

func (t *targetLoader) checkABI(abi uint32, pos source.Pos) {
	if abi > newestABI {
		t.faults.Add(pos, fmt.Sprintf("there is no ABI %d", abi), "write `abi: 1` or `abi: 2`")
	}
}

// loadKeywords reads patterns that white space separates. A # starts a comment.
func (t *targetLoader) loadKeywords(name yamlx.Text) {
	text, _ := t.readTemplate(name)
	pos := text.Pos
	for line := range strings.Lines(text.Value) {
		patterns, _, _ := strings.Cut(line, "#")
		for pattern := range strings.FieldsSeq(patterns) {
			if _, err := regexp.Compile("(" + pattern + ")|" + pattern); err != nil {
				t.faults.Add(pos, fmt.Sprintf("`%s` is no pattern", pattern), "write a word, or a regular expression without spaces")
			}
			t.Keywords = append(t.Keywords, pattern)
		}
		pos.Line++
	}
}

var (
	// notCode is a comment, a string, a placeholder, a number, or a field after its dot.
	notCode = regexp.MustCompile(`//.*|"[^"\n]*"|\$\w+|\$\{[^}]*\}\w*|[.%]\w+|\b\d\w*`)
	anyName = regexp.MustCompile(`\b([A-Za-z]\w*)`)
	called  = regexp.MustCompile(`\b([A-Za-z]\w*)[(.<]`)
)

// Spelled lists the names that the target's own texts use, which an entry point would hide or clash
// with. A helper's locals do neither, so of a helper only what it calls counts.
func (t *Target) Spelled() []string {
	if t.Format != TextFormat {
		return nil
	}
	names := map[string]bool{}
	add := func(pattern *regexp.Regexp, texts ...string) {
		for _, text := range texts {
			for _, match := range pattern.FindAllStringSubmatch(notCode.ReplaceAllString(text, ". "), -1) {
				names[match[1]] = true
			}
		}
	}
	add(anyName, t.Attributes["name"]...)
	for _, text := range t.templates() {
		add(anyName, text.Text)
	}
	for _, helper := range t.Helpers {
		add(called, helper.Text)
		names[helper.Name] = true
	}
	for _, tier := range t.Tiers {
		add(anyName, tier.Preamble.String())
		add(anyName, tier.Spelled()...)
	}
	maps.DeleteFunc(names, func(name string, _ bool) bool { return strings.HasPrefix(name, "iso_") })
	return slices.Sorted(maps.Keys(names))
}
