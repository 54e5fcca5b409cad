package driver

// VisibleMemory is Memory that code in this process can address. Every Memory of a Device whose
// Traits say Visible is one. On any other device, Visible may give nil.
type VisibleMemory interface {
	Memory
	// Visible gives all the bytes. They hold only until the next call of the Device or its kernels.
	Visible() []byte
}

// Visible gives the bound part of a VisibleMemory.
func (b Binding) Visible() []byte { return b.Memory.(VisibleMemory).Visible()[b.Offset:][:b.Size] }
