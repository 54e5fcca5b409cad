package tables

import (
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
	Ternary     yamlx.Map[operatorYAML]        `yaml:"ternary"`
	Conversions yamlx.Map[yamlx.Map[formYAML]] `yaml:"conversions"`
	Routines    yamlx.Map[routineYAML]         `yaml:"routines"`
	Casts       yamlx.Map[yamlx.Map[castYAML]] `yaml:"casts"`
	Atomics     yamlx.Map[atomicYAML]          `yaml:"atomics"`
	Library     yamlx.Map[libraryYAML]         `yaml:"library"`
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
	Call   string              `yaml:"call"`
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
	Doc      string              `yaml:"doc"`
	Compares bool                `yaml:"compares"`
	Types    yamlx.Map[formYAML] `yaml:"types"`
}

type libraryYAML struct {
	Doc     string        `yaml:"doc"`
	Type    string        `yaml:"type"`
	Params  []string      `yaml:"params"`
	Meaning yamlx.Text    `yaml:"meaning"`
	Vectors [][]ValueYAML `yaml:"vectors"`
}

type routineYAML struct {
	Doc    string            `yaml:"doc"`
	Params yamlx.Map[string] `yaml:"params"`
	Result string            `yaml:"result"`
	Steps  yamlx.Text        `yaml:"steps"`
}
