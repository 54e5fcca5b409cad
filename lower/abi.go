package lower

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower/write"
)

// ABI is a way in which lowered code takes its arguments. Its number is the format of the manifest.
// The zero value stands for ABI1.
type ABI int

const (
	// ABI1 binds each param and byte length as a buffer.
	ABI1 ABI = 1
	// ABI2 packs them into the parameter block.
	ABI2 ABI = 2
)

// parameterBinding is the parameter block's slot unless slots are dense. Programs bind below it.
const parameterBinding = 900

// NewestABI gives the newest ABI that the setup's runner takes. An outside runner must ask for a later one.
func (s Setup) NewestABI() ABI {
	if s.Runner == CommandRunner {
		return cmp.Or(s.ABI, ABI1)
	}
	return ABI2
}

// ABIFor gives the newest ABI that both the target's code and a setup's runner take.
func (t *Table) ABIFor(setup Setup) ABI { return min(cmp.Or(t.ABI, ABI1), setup.NewestABI()) }

// CheckABI reports an ABI that the target's code cannot have.
func CheckABI(table *Table, abi ABI) error {
	switch {
	case abi == 0 || abi == ABI1:
		return nil
	case abi != ABI2:
		return fmt.Errorf("there is no ABI %d. Fix: ask for 1 or 2", abi)
	case table.ABI < abi:
		return fmt.Errorf("%s has only ABI 1. Fix: ask for that, or give %s the key `abi: 2`", table.Name, table.Source)
	}
	return nil
}

// Packs reports whether the ABI puts any of a program's buffers in the parameter block. If not, the
// code is that of ABI1.
func (abi ABI) Packs(p *ir.Program) bool { return len(abi.packed(p)) > 0 }

// packed names the params and byte lengths of which the program can see only the first element. One
// that it measures or indexes stays a buffer, since the block has no room for the rest.
func (abi ABI) packed(p *ir.Program) map[string]bool {
	if abi < ABI2 {
		return nil
	}
	names := map[string]bool{}
	for i := range p.Buffers {
		if _, _, marked := paramOf(&p.Buffers[i]); marked {
			names[p.Buffers[i].Name] = true
		}
	}
	if len(names) == 0 {
		return nil
	}
	visit := func(node ir.Node) {
		if length, ok := node.(*ir.BufLen); ok {
			delete(names, length.Buffer)
		}
		if load, ok := node.(*ir.Load); ok && !isZero(load.Index) {
			delete(names, load.Buffer)
		}
	}
	for _, stmt := range p.Entry {
		ir.Walk(stmt, visit)
	}
	return names
}

func isZero(index ir.Expr) bool {
	literal, ok := index.(*ir.LitU32)
	return ok && literal.Value == 0
}

func paramOf(buffer *ir.Buffer) (of ParamKind, name string, marked bool) {
	if name, ok := buffer.Param(); ok {
		return ValueParam, name, true
	}
	name, marked = buffer.ByteLengthOf()
	return ByteLengthParam, name, marked
}

// layOut says where the host puts each of a program's buffers, and tells the kernel of those in the
// parameter block. It comes before flattening.
func layOut(p *ir.Program, k *write.Kernel, table *Table, abi ABI) *Manifest {
	m := &Manifest{Format: int(abi), Target: table.Name, Spec: string(p.Spec), EntryPoint: k.Entry, WorkgroupSize: p.WorkgroupSize}
	hosts, packed := p.HostBuffers(), abi.packed(p)
	word := uint32(ParameterLengths + len(hosts) - len(packed))
	for i, buffer := range hosts {
		if packed[buffer.Name] {
			of, name, _ := paramOf(&buffer)
			m.Params = append(m.Params, Param{Kind: of, Name: name, Type: buffer.Element, Offset: 4 * word, Bytes: buffer.Element.Bytes(), Position: i})
			k.Parameters = append(k.Parameters, &lir.Buffer{Name: buffer.Name, Access: kind.Parameter, Element: lir.Word, Slot: word, Count: buffer.Element.Words()})
			word += buffer.Element.Words()
			continue
		}
		resource := Resource{
			Kind: BufferResource, Name: buffer.Name, Slot: buffer.Binding, Writable: buffer.Access.Writable(),
			ElementBytes: buffer.Element.Bytes(), MaxBytes: uint64(buffer.Access.MaxBytes()),
		}
		if table.DenseSlots {
			resource.Slot = uint32(len(m.Resources))
		}
		if abi >= ABI2 {
			resource.ElementType = buffer.Element
		}
		m.Resources = append(m.Resources, resource)
	}
	k.ParameterSlot = parameterBinding
	if table.DenseSlots {
		k.ParameterSlot = uint32(len(m.Resources))
	}
	k.ParameterWords = max(ParameterWords, (word+3)&^3)
	block := Resource{Kind: ParameterResource, Name: "parameters", Slot: k.ParameterSlot, ElementBytes: 4}
	if abi >= ABI2 {
		block.ElementType, block.Bytes = ir.U32, 4*k.ParameterWords
		m.Settings = append(m.Settings, table.Settings...)
	}
	m.Resources = append(m.Resources, block)
	return m
}

// giveSlots binds a flattened kernel's host buffers as the manifest says.
func giveSlots(k *lir.Kernel, m *Manifest) {
	for i, resource := range m.Buffers() {
		k.Buffers[i].Slot = resource.Slot
	}
}

// boundByteBuffers keeps signed indexes from wrapping. Under 4 GiB, only those of single bytes could.
func boundByteBuffers(k *lir.Kernel, table *Table, m *Manifest) {
	if !slices.Contains(table.Options, string(request.ShortBuffers)) {
		return
	}
	for _, buffer := range k.Buffers {
		if buffer.Narrow == lir.Byte && buffer.Access.Host() {
			resource := &m.Resources[slices.IndexFunc(m.Resources, func(r Resource) bool { return r.Kind == BufferResource && r.Slot == buffer.Slot })]
			resource.MaxBytes = cmp.Or(resource.MaxBytes, limit.SignedIndexes)
		}
	}
}
