package diagnose

import (
	"errors"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/ir"
)

// List gives each fault that err joins as a record, for JSON. It is never nil.
func List(err error) ir.ErrorList {
	list := ir.ErrorList{}
	for _, fault := range Split(err) {
		record, ok := errors.AsType[*ir.Error](fault)
		if !ok {
			record = &ir.Error{}
			record.Message, record.Fix, _ = strings.Cut(strings.TrimSuffix(fault.Error(), "."), ". Fix: ")
			if hint := suggestion(fault); hint != "" {
				record.Fix += "; or " + hint
			}
			if places := Places(fault); len(places) > 0 {
				record.Pos = places[0]
			}
		}
		list = append(list, record)
	}
	return list
}

// AsWarnings marks each message as a warning. It gives nil for none.
func AsWarnings(warnings ir.ErrorList) error {
	marked := slices.Clone(warnings)
	for i, warning := range warnings {
		marked[i] = &ir.Error{Pos: warning.Pos, Message: "warning: " + warning.Message, Fix: warning.Fix}
	}
	return marked.Err()
}
