package device_test

import (
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

func TestRefusedParams(t *testing.T) {
	d, _ := nativeRig.open(t, device.Options{})
	withParams := func() *lower.Manifest {
		m := manifest()
		m.Format, m.Resources[2].Bytes = 2, 144
		m.Params = []lower.Param{{Name: "a", Offset: 40, Bytes: 8, Position: 0}, {Name: "b", Offset: 48, Bytes: 4, Position: 3}}
		return m
	}
	_, err := d.Compile(t.Context(), nativeRig.code(t), withParams())
	check(t, err)
	for name, damage := range map[string]func(*lower.Manifest){
		"format 1":       func(m *lower.Manifest) { m.Format = 1 },
		"format 3":       func(m *lower.Manifest) { m.Format = 3 },
		"huge block":     func(m *lower.Manifest) { m.Resources[2].Bytes = 496 },
		"over a length":  func(m *lower.Manifest) { m.Params[0].Offset = 36 },
		"over another":   func(m *lower.Manifest) { m.Params[1].Offset = 44 },
		"past the block": func(m *lower.Manifest) { m.Params[1].Offset = 1<<32 - 4 },
		"empty":          func(m *lower.Manifest) { m.Params[1].Bytes = 0 },
		"same position":  func(m *lower.Manifest) { m.Params[1].Position = 0 },
		"late position":  func(m *lower.Manifest) { m.Params[1].Position = 4 },
	} {
		t.Run(name, func(t *testing.T) {
			m := withParams()
			damage(m)
			_, err := d.Compile(t.Context(), nativeRig.code(t), m)
			_ = as[*device.InputError](t, err, "manifest")
		})
	}
}
