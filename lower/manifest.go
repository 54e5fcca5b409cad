package lower

import (
	"encoding/json"
	"slices"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// ManifestFormat is the format of a Manifest unless Options.ABI asks for a later one.
const ManifestFormat = 1

// The parameter block is made of little-endian 32-bit words. Each constant
// below is the index of a field's first word; words outside a field are zero.
const (
	// ParameterFirstGroup holds the x, y and z ids of the first workgroup of this
	// launch, so that a runner can split a dispatch and ids stay right.
	ParameterFirstGroup = 0
	// ParameterGroups holds the x, y and z workgroup counts of the whole dispatch.
	ParameterGroups = lir.ParameterGroups
	// ParameterLengths holds each bound buffer's length in elements, in manifest order. A
	// manifest's Params follow the last.
	ParameterLengths = lir.ParameterLengths
	// ParameterWords is the size of the block in ABI1, and its least size in ABI2.
	ParameterWords = 36
	// MaxParameterWords is the size of a block whose program has only params of four words.
	MaxParameterWords = ParameterLengths + 4*(ParameterWords-ParameterLengths)
)

// Manifest is all that a host needs to know to run lowered code.
type Manifest struct {
	Format        int       `json:"format"`
	Target        string    `json:"target"`
	Spec          string    `json:"spec"`
	EntryPoint    string    `json:"entry_point"`
	WorkgroupSize [3]uint32 `json:"workgroup_size"`
	// WorkgroupBytes is the workgroup memory that the code declares.
	WorkgroupBytes uint32 `json:"workgroup_bytes"`
	// ScratchBytes is the size of the block in which the code keeps its arrays, on a target that has one.
	ScratchBytes uint32 `json:"scratch_bytes,omitempty"`
	// Resources lists the bound buffers in the program's order, then the parameter block.
	Resources []Resource `json:"resources"`
	// Requires holds the features that the code rests on. Portable code has none.
	Requires feature.Set `json:"requires,omitzero"`
	// Params lists the values in the parameter block, in the program's order. Format 1 has none.
	Params []Param `json:"params,omitempty"`
	// Settings lists what the host must set before it loads a driver. Format 1 does not say.
	Settings []Setting `json:"settings,omitempty"`
}

// MarshalJSON writes each list of format 2 even when it is empty, so that a host need not test for it.
func (m Manifest) MarshalJSON() ([]byte, error) {
	type fields Manifest
	if m.Format < int(ABI2) {
		return json.Marshal(fields(m))
	}
	return json.Marshal(struct {
		fields
		Params   []Param     `json:"params"`
		Requires feature.Set `json:"requires"`
		Settings []Setting   `json:"settings"`
	}{fields(m), append([]Param{}, m.Params...), m.Requires, append([]Setting{}, m.Settings...)})
}

// ParamKind says where the value of a Param comes from.
type ParamKind string

// The kinds of param.
const (
	// ValueParam is a `param` of the program.
	ValueParam ParamKind = "param"
	// ByteLengthParam is the number of bytes that the buffer with its name had before any padding.
	ByteLengthParam ParamKind = "byte_len"
)

// Param is one value that the host writes into the parameter block, as it would lie in a buffer.
type Param struct {
	Kind ParamKind `json:"kind"`
	Name string    `json:"name"`
	Type ir.Type   `json:"type"`
	// Offset counts bytes from the start of the block, and is a multiple of 4.
	Offset uint32 `json:"offset"`
	Bytes  uint32 `json:"bytes"`
	// Position is its index among the Arguments.
	Position int `json:"position"`
}

// Setting is an environment variable without which some driver gives wrong bytes.
type Setting struct {
	Variable string `json:"variable"`
	Value    string `json:"value"`
	// Driver names those that need it. It does no harm to the others.
	Driver string `json:"driver"`
	Why    string `json:"why"`
}

// ResourceKind says what the host binds to a slot.
type ResourceKind string

// The kinds of resource.
const (
	BufferResource    ResourceKind = "buffer"
	ParameterResource ResourceKind = "parameters"
)

// Resource is one thing that the host must bind.
type Resource struct {
	Kind ResourceKind `json:"kind"`
	// Name is the program's name for a buffer, unescaped.
	Name string `json:"name"`
	// Slot is the binding number in set 0, or the position among the entry point's arguments.
	Slot     uint32 `json:"slot"`
	Writable bool   `json:"writable"`
	// ElementBytes divides a buffer's size to give its length.
	ElementBytes uint32 `json:"element_bytes"`
	// MaxBytes is the bound that the spec or the code sets on the buffer's size, or 0 when neither does.
	MaxBytes uint64 `json:"max_bytes,omitempty"`
	// ElementType is empty in format 1.
	ElementType ir.Type `json:"element_type,omitempty"`
	// Bytes is the size of the parameter block in format 2.
	Bytes uint32 `json:"bytes,omitempty"`
}

// Buffers returns the bound buffers, in the order of their lengths in the parameter block.
func (m *Manifest) Buffers() []Resource {
	var buffers []Resource
	for _, resource := range m.Resources {
		if resource.Kind == BufferResource {
			buffers = append(buffers, resource)
		}
	}
	return buffers
}

// Arguments returns all that the host gives, in the program's order: the Buffers, and each of Params
// as the buffer that it is in ABI1, but with no slot.
func (m *Manifest) Arguments() []Resource {
	arguments := m.Buffers()
	for _, param := range m.Params {
		name := ir.ParamBuffer(param.Name)
		if param.Kind == ByteLengthParam {
			name = ir.ByteLengthBuffer(param.Name)
		}
		arguments = slices.Insert(arguments, param.Position, Resource{
			Kind: BufferResource, Name: name, ElementType: param.Type, ElementBytes: param.Bytes, MaxBytes: uint64(ir.Uniform.MaxBytes()),
		})
	}
	return arguments
}

// ParameterBytes returns the size of the parameter block.
func (m *Manifest) ParameterBytes() uint32 {
	if m.Format < int(ABI2) || len(m.Resources) == 0 {
		return 4 * ParameterWords
	}
	return m.Resources[len(m.Resources)-1].Bytes
}
