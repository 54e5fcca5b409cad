//go:build !js

package runplan

import (
	"bufio"
	"context"
	"encoding/hex"
	"encoding/json"
	"io"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
)

// hexLineBytes puts one 256-bit digest on each line.
const hexLineBytes = 32

// Show prints the buffers that the request names: as one line of numbers, or as lines of hex.
func (r *Result) Show(ctx context.Context, to io.Writer) error {
	// The writer keeps its first error, which the next piece or Flush returns.
	out := bufio.NewWriterSize(to, 64<<10)
	for _, s := range r.job.shown {
		slot := r.job.signature[s.slot]
		var err error
		if s.hex {
			if len(r.job.shown) > 1 {
				_, _ = out.WriteString(source.Printable(slot.Name) + ":\n")
			}
			err = r.each(ctx, out, s.slot, hexLineBytes, func(text, line []byte) []byte { return append(hex.AppendEncode(text, line), '\n') })
		} else {
			_, _ = out.WriteString(source.Printable(slot.Name) + ":")
			err = r.each(ctx, out, s.slot, int(slot.ElementBytes()), func(text, one []byte) []byte { return append(text, " "+slot.Format(one)...) })
			_ = out.WriteByte('\n')
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

// Shown gives the same buffers for JSON: each a list of elements, or one string of hex.
func (r *Result) Shown(ctx context.Context) (map[string]json.RawMessage, error) {
	values := map[string]json.RawMessage{}
	for _, s := range r.job.shown {
		slot := r.job.signature[s.slot]
		value, end, comma := []byte("["), "]", ""
		size, format := int(slot.ElementBytes()), func(text, one []byte) []byte {
			text = append(text, comma+slot.FormatJSON(one)...)
			comma = ","
			return text
		}
		if s.hex {
			value, end, size, format = []byte(`"`), `"`, hexLineBytes, hex.AppendEncode
		}
		appendTo := writerFunc(func(text []byte) error { value = append(value, text...); return nil })
		if err := r.each(ctx, appendTo, s.slot, size, format); err != nil {
			return nil, err
		}
		values[slot.Name] = append(value, end...)
	}
	return values, nil
}

// each writes a buffer in pieces of size bytes, as format appends them to a text.
func (r *Result) each(ctx context.Context, to io.Writer, slot, size int, format func(text, piece []byte) []byte) error {
	var text []byte
	return r.chunks(ctx, slot, size, func(chunk []byte) error {
		for piece := range slices.Chunk(chunk, size) {
			text = format(text[:0], piece)
			if _, err := to.Write(text); err != nil {
				return err
			}
		}
		return nil
	})
}
