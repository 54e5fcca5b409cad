package irjson_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
)

func TestStructsAssertsAndPrintsAreKept(t *testing.T) {
	const stored = `{
  "spec": "1.1",
  "workgroup_size": [1, 1, 1],
  "buffers": [
    {"name": "b", "binding": 0, "access": "ReadOnly", "element": "U32", "struct": {"name": "Outer", "fields": [
      {"name": "m", "lengths": [2, 3], "type": "I32"},
      {"name": "in", "struct": {"name": "Inner", "fields": [
        {"name": "id", "type": "U64"}
      ]}}
    ]}}
  ],
  "entry": [
    {"Block": {"assert": true, "text": ["no"], "body": [
      {"Let": {"name": "c", "value": {"LitBool": true}}}
    ]}},
    {"Block": {"text": ["hello"], "body": []}}
  ]
}
`
	p, err := irjson.Parse("k.json", []byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	if err := ir.Validate(p); err != nil {
		t.Fatal(err)
	}
	if got := p.Buffers[0].Stride(); got != 32 {
		t.Errorf("the struct has %d bytes, want 32", got)
	}
	written, err := irjson.Format(p)
	if diff := cmp.Diff(stored, string(written)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
