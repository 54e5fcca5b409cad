package lower

import (
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/lir"
)

// ManifestFormat is the version of the JSON form of Manifest.
const ManifestFormat = 1

// The parameter block is ParameterWords little-endian 32-bit words. Each constant
// below is the index of a field's first word; words outside a field are zero.
const (
	// ParameterFirstGroup holds the x, y and z ids of the first workgroup of this
	// launch, so that a runner can split a dispatch and ids stay right.
	ParameterFirstGroup = 0
	// ParameterGroups holds the x, y and z workgroup counts of the whole dispatch.
	ParameterGroups = lir.ParameterGroups
	// ParameterLengths holds each host buffer's length in elements, in manifest order.
	ParameterLengths = lir.ParameterLengths
	// ParameterWords is the size of the block.
	ParameterWords = 36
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
	// Resources lists the host buffers in the program's order, then the parameter block.
	Resources []Resource `json:"resources"`
	// Requires holds the features that the code rests on. Portable code has none.
	Requires feature.Set `json:"requires,omitzero"`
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
	// MaxBytes is the spec's bound on the buffer's size, or 0 when it sets none of its own.
	MaxBytes uint64 `json:"max_bytes,omitempty"`
}

// Buffers returns the host buffers, in the order of their lengths in the parameter block.
func (m *Manifest) Buffers() []Resource {
	var buffers []Resource
	for _, resource := range m.Resources {
		if resource.Kind == BufferResource {
			buffers = append(buffers, resource)
		}
	}
	return buffers
}
