package tables

import (
	"fmt"
	"math"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// SpecFile is the YAML of a file in a version's folder. Any file may hold any section.
type SpecFile struct {
	Types       yamlx.Map[typeYAML]            `yaml:"types"`
	Access      yamlx.Map[accessYAML]          `yaml:"access"`
	Statements  yamlx.Map[nodeYAML]            `yaml:"statements"`
	Expressions yamlx.Map[nodeYAML]            `yaml:"expressions"`
	Binary      yamlx.Map[operatorYAML]        `yaml:"binary"`
	Unary       yamlx.Map[operatorYAML]        `yaml:"unary"`
	Casts       yamlx.Map[yamlx.Map[castYAML]] `yaml:"casts"`
	Atomics     yamlx.Map[atomicYAML]          `yaml:"atomics"`
	Library     yamlx.Map[libraryYAML]         `yaml:"library"`
}

type typeYAML struct {
	Doc    string `yaml:"doc"`
	Words  uint32 `yaml:"words"`
	Opaque bool   `yaml:"opaque"`
}

type accessYAML struct {
	Doc      string `yaml:"doc"`
	Host     bool   `yaml:"host"`
	Stores   bool   `yaml:"stores"`
	Atomics  bool   `yaml:"atomics"`
	MaxBytes uint32 `yaml:"max_bytes"`
}

type nodeYAML struct {
	Doc     string            `yaml:"doc"`
	Fields  yamlx.Map[string] `yaml:"fields"`
	Payload yamlx.Map[string] `yaml:"payload"`
}

type operatorYAML struct {
	Doc    string              `yaml:"doc"`
	Symbol string              `yaml:"symbol"`
	Right  string              `yaml:"right"`
	Result string              `yaml:"result"`
	Types  yamlx.Map[formYAML] `yaml:"types"`
}

type formYAML struct {
	RangesYAML
	Meaning   yamlx.Text    `yaml:"meaning"`
	Expansion yamlx.Text    `yaml:"expansion"`
	Like      string        `yaml:"like"`
	Lanes     string        `yaml:"lanes"`
	Laws      []yamlx.Text  `yaml:"laws"`
	Vectors   [][]ValueYAML `yaml:"vectors"`
}

type castYAML struct {
	Meaning []yamlx.Text  `yaml:"meaning"`
	Vectors [][]ValueYAML `yaml:"vectors"`
}

type atomicYAML struct {
	Doc      string        `yaml:"doc"`
	Compares bool          `yaml:"compares"`
	Meaning  yamlx.Text    `yaml:"meaning"`
	Vectors  [][]ValueYAML `yaml:"vectors"`
}

type libraryYAML struct {
	Doc     string        `yaml:"doc"`
	Type    string        `yaml:"type"`
	Params  []string      `yaml:"params"`
	Meaning yamlx.Text    `yaml:"meaning"`
	Vectors [][]ValueYAML `yaml:"vectors"`
}

// ValueYAML is a value in a vector: a number, which may be a negative I32, or a list of words.
type ValueYAML struct {
	pos   source.Pos
	words [4]uint32
}

// DecodeYAML implements yamlx.Custom.
func (v *ValueYAML) DecodeYAML(d *yamlx.Decoder, node *yaml.Node) {
	v.pos = d.Pos(node)
	if node.Kind == yaml.SequenceNode {
		var words []uint32
		yamlx.Node(d, node, &words)
		if copy(v.words[:], words) < len(words) {
			d.Faults.Add(v.pos, fmt.Sprintf("a value has %d words", len(words)), "write at most 4")
		}
		return
	}
	if negative, err := strconv.ParseInt(node.Value, 0, 32); err == nil && negative < 0 {
		v.words[0] = uint32(negative)
		return
	}
	var number uint64
	yamlx.Node(d, node, &number)
	v.words[0], v.words[1] = uint32(number&math.MaxUint32), uint32(number>>32)
}
