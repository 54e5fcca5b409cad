// Package rule names the validation rules, for the validator and for the parsers that apply some
// themselves. docs/validation.md describes each.
package rule

import "github.com/isobyte/isobyte/internal/base/source"

// The rules.
const (
	// None marks a fault that no rule covers, such as bad syntax.
	None source.Code = ""

	BufferName      source.Code = "V001"
	Binding         source.Code = "V002"
	WorkgroupSize   source.Code = "V003"
	NoBuffer        source.Code = "V004"
	NotWritable     source.Code = "V005"
	NoVariable      source.Code = "V006"
	Axis            source.Code = "V007"
	Shadowing       source.Code = "V008"
	AtomicAccess    source.Code = "V009"
	Barrier         source.Code = "V010"
	LoopVariable    source.Code = "V011"
	Cast            source.Code = "V012"
	BytesAccess     source.Code = "V013"
	AtomicElement   source.Code = "V014"
	LoopBound       source.Code = "V015"
	OpID            source.Code = "V016"
	CallDepth       source.Code = "V017"
	Nesting         source.Code = "V018"
	Nodes           source.Code = "V019"
	Impure          source.Code = "V020"
	Operands        source.Code = "V021"
	Condition       source.Code = "V022"
	CastToBytes     source.Code = "V023"
	WorkgroupCount  source.Code = "V024"
	WorkgroupAtomic source.Code = "V025"
	Mismatch        source.Code = "V026"
	Limit           source.Code = "V027"
	LaterSpec       source.Code = "V028"
)
