package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// AtomicVariant is an atomic's key in a target's row: the access mode, and the type unless that is U32.
func AtomicVariant(access, typeName string) string {
	if typeName == U32 {
		return access
	}
	return access + "." + typeName
}

func (l *specLoader) addAtomic(e yamlx.Entry[atomicYAML]) {
	row := l.Row(kind.Atomic, e.Key)
	if row == nil {
		row = l.addRow(kind.Atomic, l.declare("Atomic", e.Key, e.Value.Doc, e.Pos))
		row.Shape = Shape{Operands: []string{"index", "value"}, Result: ValueResult, Memory: true}
		if e.Value.Compares {
			row.Shape.Operands = append(row.Shape.Operands, "expected")
		}
	} else if e.Value.Doc != "" || e.Value.Compares {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` is already declared at %s", e.Key, row.Pos), "a later version may only add `types:`")
	}
	if len(e.Value.Types) == 0 {
		l.faults.Add(e.Pos, fmt.Sprintf("`%s` has no element types", e.Key), "add `types:`")
	}
	since := l.now
	for _, typed := range e.Value.Types {
		for name := range strings.FieldsSeq(typed.Key) {
			if !l.valueType(name, typed.Pos) {
				continue
			}
			if t := l.Type(name); t.Bytes() != 4 || !t.IsInteger() {
				l.faults.Add(typed.Pos, "the engine cannot carry atomics on "+name, "use a 32-bit integer type")
				continue
			}
			// The forms wait for all versions, since a later one may allow atomics on more memory.
			l.later = append(l.later, func() { l.addAtomicForms(row, name, typed.Value, since, typed.Pos) })
		}
	}
}

func (l *specLoader) addAtomicForms(row *Row, typeName string, given formYAML, since version.Version, pos source.Pos) {
	inputs := slices.Concat([]string{"old"}, row.Shape.Operands[1:])
	for _, access := range l.Accesses {
		if access.AtomicsSince == "" {
			continue
		}
		f := l.addForm(row, AtomicVariant(access.Name, typeName), pos)
		f.Memory, f.Operands, f.Result = access.Name, slices.Repeat([]string{typeName}, len(inputs)), typeName
		if since != row.Since {
			f.Since, f.Feature = since, "Atomic."+row.Name+"."+typeName
		}
		if !f.Since.Includes(access.AtomicsSince) {
			f.Since, f.Feature = access.AtomicsSince, "Atomic."+access.Name
		}
		if given.Like != "" {
			l.borrow(f, given, l.Form("Atomic."+row.Name+"."+AtomicVariant(access.Name, given.Like)))
			continue
		}
		f.Vectors = l.vectors(f, given.Vectors)
		if l.isSpelled(f) {
			l.define(f, given.Meaning, l.paramsOf(inputs, f.Operands))
		} else {
			l.defineExpanded(f, given, inputs)
		}
	}
}
