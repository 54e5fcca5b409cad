package tables_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func TestRequests(t *testing.T) {
	loaded, err := tables.LoadSpec(spec.Files)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ keys, fault, passes, options string }{
		{keys: "extends: opencl\npasses: [steady-barriers]", fault: "child.yaml:4: the pass `steady-barriers` requires `return-flag`"},
		{keys: "extends: opencl\noptions: [lockstep]", fault: "no pass of the target reads the option `lockstep`"},
		{keys: "extends: opencl\noptions: [poll-stop]", fault: "`poll-stop` is a pass, not an option"},
		{keys: "extends: msl\npasses: [return-flag, outline-loads]", fault: "needs a declaration of `Outlined`"},
		{keys: "extends: go\npasses: [lane-loops, vector-lanes, wide-indexes]", passes: "invocation-loops", options: "wide-offsets vector-loops wide-indexes"},
		{keys: "extends: go\npasses: [invocation-loops]", passes: "invocation-loops"},
		{keys: "extends: opencl\nmodule: opencl/module.cl", passes: "unroll-for-registers return-flag hide-negations steady-barriers zero-workgroup zero-private"},
	} {
		library := &tables.Library{Spec: loaded, Templates: templates.Files}
		var faults source.ErrorList
		library.AddFolder(spec.Files, &faults)
		child := library.Check(library.Add("child.yaml", []byte("name: child\nclaims: \"1.1\"\n"+c.keys+"\n"), &faults), &faults)
		switch err := faults.Err(); {
		case c.fault != "":
			if err == nil || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%q: got %v, want %s", c.keys, err, c.fault)
			}
		case err != nil || !slices.Equal(child.Passes, strings.Fields(c.passes)) || !slices.Equal(child.Options, strings.Fields(c.options)):
			t.Errorf("%q: passes %v, options %v, error %v", c.keys, child.Passes, child.Options, err)
		}
	}
}
