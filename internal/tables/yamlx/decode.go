// Package yamlx decodes YAML into structs strictly, keeping order and line numbers.
//
// It reports every unknown key, doubled key and ill-typed value in one go. A struct field is
// read from the key in its `yaml` tag; a field of type source.Pos gets the struct's own place,
// and the field tagged `yaml:"KEY,short"` takes the value when a scalar stands for the struct.
package yamlx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/internal/base/source"
)

// The limits on one file. MaxNodes counts a node again for each alias that reaches it.
const (
	MaxBytes = 1 << 20
	MaxNodes = 200_000
	MaxDepth = 32
)

// Decoder walks one file and collects its faults.
type Decoder struct {
	file   string
	Faults *source.ErrorList
}

// Custom is a type that reads its own node.
type Custom interface {
	DecodeYAML(d *Decoder, node *yaml.Node)
}

var syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// File decodes data into out. It reports whether the file could be read as YAML at all.
func File[T any](file string, data []byte, out *T, faults *source.ErrorList) bool {
	d := &Decoder{file: file, Faults: faults}
	root, fault := d.parse(data)
	if fault != nil {
		*faults = append(*faults, fault)
		return false
	}
	Node(d, root, out)
	return true
}

func (d *Decoder) parse(data []byte) (*yaml.Node, *source.Error) {
	whole := source.Pos{File: d.file, Line: 1}
	if len(data) > MaxBytes {
		return nil, &source.Error{Pos: whole, Message: "the file is larger than 1 MiB", Fix: "shorten it"}
	}
	data, err := source.Normalize(d.file, data)
	if fault := (*source.Error)(nil); errors.As(err, &fault) {
		return nil, fault
	}
	// A block scalar on the last line would otherwise read differently without its newline.
	stream := yaml.NewDecoder(io.MultiReader(bytes.NewReader(data), strings.NewReader("\n")))
	var document, second yaml.Node
	switch err := stream.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, &source.Error{Pos: whole, Message: "the file is empty", Fix: "write its table or remove it"}
	case err != nil:
		if match := syntaxError.FindStringSubmatch(err.Error()); match != nil {
			line, _ := strconv.ParseInt(match[1], 10, 32) // no line leaves 0
			whole.Line = max(int32(line), 1)
		}
		return nil, &source.Error{Pos: whole, Message: syntaxError.ReplaceAllString(err.Error(), ""), Fix: "mend the YAML; quote text that holds `: `, `{` or `,`"}
	case !errors.Is(stream.Decode(&second), io.EOF):
		return nil, &source.Error{Pos: whole, Message: "the file holds more than one YAML document", Fix: "remove the `---` line"}
	}
	budget := MaxNodes
	if node := overLimit(&document, 0, &budget); node != nil {
		return nil, &source.Error{Pos: d.Pos(node), Fix: "write the values out without aliases",
			Message: fmt.Sprintf("with its aliases expanded the file passes %d nodes or %d levels", MaxNodes, MaxDepth)}
	}
	return document.Content[0], nil
}

func overLimit(node *yaml.Node, depth int, budget *int) *yaml.Node {
	if *budget -= 1 + len(node.Value)/64; *budget < 0 || depth > MaxDepth {
		return node
	}
	if node.Alias != nil && overLimit(node.Alias, depth+1, budget) != nil {
		return node
	}
	for _, child := range node.Content {
		if over := overLimit(child, depth+1, budget); over != nil {
			return over
		}
	}
	return nil
}

// Pos gives a node's file and line.
func (d *Decoder) Pos(node *yaml.Node) source.Pos {
	return source.Pos{File: d.file, Line: int32(node.Line)}
}

// Node decodes one node into out.
func Node[T any](d *Decoder, node *yaml.Node, out *T) { d.decode(node, reflect.ValueOf(out).Elem()) }

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func (d *Decoder) is(node *yaml.Node, kind yaml.Kind, wanted string) bool {
	if node.Kind != kind || node.Tag == "!!null" {
		d.Faults.Add(d.Pos(node), "expected "+wanted, "write "+wanted+" here; quote text that starts with `{` or `[`")
		return false
	}
	return true
}

func (d *Decoder) decode(node *yaml.Node, out reflect.Value) {
	node = Resolve(node)
	if custom, ok := reflect.TypeAssert[Custom](out.Addr()); ok {
		custom.DecodeYAML(d, node)
		return
	}
	switch out.Kind() {
	case reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		d.decode(node, out.Elem())
	case reflect.Struct:
		d.record(node, out)
	case reflect.Slice:
		if d.is(node, yaml.SequenceNode, "a list") {
			out.Set(reflect.MakeSlice(out.Type(), len(node.Content), len(node.Content)))
			for i, item := range node.Content {
				d.decode(item, out.Index(i))
			}
		}
	default:
		if d.is(node, yaml.ScalarNode, "a single value") {
			d.scalar(node, out)
		}
	}
}

func (d *Decoder) scalar(node *yaml.Node, out reflect.Value) {
	switch {
	case out.Kind() == reflect.String:
		out.SetString(node.Value)
	case out.Kind() == reflect.Bool:
		if node.Value != "true" && node.Value != "false" {
			d.Faults.Add(d.Pos(node), fmt.Sprintf("`%s` is not a truth value", node.Value), "write true or false")
		}
		out.SetBool(node.Value == "true")
	default:
		number, err := strconv.ParseUint(node.Value, 0, out.Type().Bits())
		if err != nil {
			d.Faults.Add(d.Pos(node), fmt.Sprintf("`%s` is a fraction, out of range or no number", node.Value),
				fmt.Sprintf("write a whole number from 0 to 2^%d-1", out.Type().Bits()))
			return
		}
		out.SetUint(number)
	}
}

func (d *Decoder) record(node *yaml.Node, out reflect.Value) {
	var keys []string
	fields := map[string]reflect.Value{}
	var short reflect.Value
	for _, field := range reflect.VisibleFields(out.Type()) {
		value := out.FieldByIndex(field.Index)
		if field.Type == reflect.TypeFor[source.Pos]() {
			value.Set(reflect.ValueOf(d.Pos(node)))
		}
		if key, option, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" {
			keys, fields[key] = append(keys, key), value
			if option == "short" {
				short = value
			}
		}
	}
	if node.Kind == yaml.ScalarNode && short.IsValid() {
		d.decode(node, short)
		return
	}
	d.Pairs(node, func(key, value *yaml.Node) {
		if field, ok := fields[key.Value]; ok {
			d.decode(value, field)
			return
		}
		d.Faults.Add(d.Pos(key), fmt.Sprintf("unknown key `%s`", key.Value), source.Suggest(key.Value, keys))
	})
}

// Pairs visits a mapping in order, and reports a doubled key in place of visiting it again.
func (d *Decoder) Pairs(node *yaml.Node, visit func(key, value *yaml.Node)) {
	if !d.is(node, yaml.MappingNode, "keys with values") {
		return
	}
	first := map[string]int{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := Resolve(node.Content[i])
		if line, doubled := first[key.Value]; doubled {
			d.Faults.Add(d.Pos(key), fmt.Sprintf("duplicate key `%s`, first on line %d", key.Value, line), "keep one of the two")
			continue
		}
		first[key.Value] = key.Line
		visit(key, Resolve(node.Content[i+1]))
	}
}
