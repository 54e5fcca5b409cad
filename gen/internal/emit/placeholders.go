package emit

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// numbers maps the placeholders that stand for numbers to their names in package write.
var numbers = map[string]string{
	"size_x": "SizeX", "size_y": "SizeY", "size_z": "SizeZ", "size": "Size", "joined": "Joined", "parameter_slot": "ParameterSlot",
	"id": "ID", "loop": "Loop", "n": "N", "n.quad": "NQuad", "n.lane": "NLane", "n.bytes": "NBytes", "n.low": "NLow", "n.high": "NHigh",
	"parameter_words": "ParameterWords", "parameter_quads": "ParameterQuads", "parameter_bytes": "ParameterBytes",
	"slot": "Slot", "position": "Position", "count": "Count", "bytes": "Bytes", "offset": "Offset", "scratch_bytes": "ScratchBytes",
}

var textMethods = map[string]string{"entry": "Entry", "r": "Result", "buffer": "Buffer", "values": "Values", "n.literal": "Literal", "n.letter": "Letter"}

// elementMethods holds the placeholders that only the text of a table's element has.
var elementMethods = map[string]string{"value": "Element", "index": "ElementIndex", "hex": "ElementHex"}

func fullName(segment tables.Segment) string {
	if segment.Field == "" {
		return segment.Name
	}
	return segment.Name + "." + segment.Field
}

// operandIndex gives the place of an operand's placeholder among an instruction's operands, or -1.
func operandIndex(shape tables.Shape, name string) int {
	if name == "length" && shape.Memory {
		return len(shape.Operands)
	}
	return slices.Index(shape.Operands, name)
}

// usedAttributes holds the attributes of types that some text uses, each of which needs a variable.
type usedAttributes map[string]bool

func attributeID(name string) *jen.Statement { return jen.Id("type" + goName(name)) }

// variable notes a use, and gives the attribute's variable.
func (used usedAttributes) variable(name string) jen.Code {
	used[name] = true
	return attributeID(name)
}

// value gives the writer's method, with its arguments, for an operand or a type. Others give "".
func (used usedAttributes) value(segment tables.Segment, shape tables.Shape) (method string, args []jen.Code) {
	switch operand := operandIndex(shape, segment.Name); {
	case operand >= 0 && segment.Field == "":
		return "Operand", []jen.Code{jen.Lit(operand)}
	case operand >= 0:
		return "OperandTypeIn", []jen.Code{jen.Lit(operand), used.variable(segment.Field)}
	case segment.Name == "type":
		return "TypeIn", []jen.Code{used.variable(cmp.Or(segment.Field, "name"))}
	}
	return "", nil
}
