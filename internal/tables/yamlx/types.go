package yamlx

import (
	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Text is a scalar with its place. The zero Text is a key that was left out.
type Text struct {
	Value string
	Pos   source.Pos
}

// DecodeYAML implements Custom.
func (t *Text) DecodeYAML(d *Decoder, node *yaml.Node) {
	t.Pos = d.Pos(node)
	Node(d, node, &t.Value)
}

// Given reports whether the key stood in the file.
func (t Text) Given() bool { return t.Pos.Line != 0 }

// Entry is one key of a Map.
type Entry[T any] struct {
	Key   string
	Pos   source.Pos
	Value T
}

// Map is a mapping in file order.
type Map[T any] []Entry[T]

// DecodeYAML implements Custom.
func (m *Map[T]) DecodeYAML(d *Decoder, node *yaml.Node) {
	d.Pairs(node, func(key, value *yaml.Node) {
		entry := Entry[T]{Key: key.Value, Pos: d.Pos(key)}
		Node(d, value, &entry.Value)
		*m = append(*m, entry)
	})
}

// Find gives the entry with this key, or nil.
func (m Map[T]) Find(key string) *Entry[T] {
	for i := range m {
		if m[i].Key == key {
			return &m[i]
		}
	}
	return nil
}

// Keys gives the keys in order.
func (m Map[T]) Keys() []string {
	keys := make([]string, len(m))
	for i, entry := range m {
		keys[i] = entry.Key
	}
	return keys
}
