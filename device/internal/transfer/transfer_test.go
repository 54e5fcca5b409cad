package transfer

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/device/internal/driver"
)

type plainMemory struct{ data []byte }

func (m *plainMemory) Write(offset uint64, data []byte) error {
	copy(m.data[offset:], data)
	return nil
}

func (m *plainMemory) Read(offset uint64, data []byte) error {
	copy(data, m.data[offset:])
	return nil
}

func (*plainMemory) Free() {}

type mappedMemory struct{ *plainMemory }

func (m mappedMemory) Visible() []byte { return m.data }

// lateEngine makes each copy as late as it may, so a missing wait gives wrong bytes.
type lateEngine struct {
	// failAt counts down to a call that fails.
	failAt  int
	pending int
}

var errPlanted = errors.New("planted")

func (e *lateEngine) call() error {
	if e.failAt--; e.failAt == 0 {
		return errPlanted
	}
	return nil
}

type lateStage struct {
	*lateEngine
	direction driver.Direction
	data      []byte
	finish    func() error
}

func (e *lateEngine) NewStage(direction driver.Direction, size uint64) (driver.Stage, error) {
	return &lateStage{lateEngine: e, direction: direction, data: make([]byte, size)}, e.call()
}

func (s *lateStage) Start(memory driver.Memory, offset, size uint64) error {
	if s.finish != nil || offset%4 != 0 || size%4 != 0 || size == 0 {
		return errors.New("the stage is busy, or the copy is not of whole words")
	}
	if err := s.call(); err != nil {
		return err
	}
	s.pending++
	s.finish = func() error { return driver.Copy(s.direction, memory, offset, s.data[:size]) }
	return nil
}

func (s *lateStage) Wait() (_ []byte, err error) {
	if s.finish != nil {
		s.pending--
		err, s.finish = s.finish(), nil
	}
	return s.data, errors.Join(err, s.call())
}

func (*lateStage) Free() {}

func TestTransfersMoveTheirBytesAndNoOthers(t *testing.T) {
	const size, chunk = 400, 8
	random := rand.NewChaCha8([32]byte{})
	rapid.Check(t, func(t *rapid.T) {
		engine, plain, want := &lateEngine{}, &plainMemory{make([]byte, size)}, make([]byte, size)
		m := &Mover{chunkBytes: chunk, threads: rapid.IntRange(1, 5).Draw(t, "threads")}
		var memory driver.Memory = plain
		switch rapid.SampledFrom([]string{"staged", "staged", "mapped", "plain"}).Draw(t, "way") {
		case "staged":
			m.stager = engine
		case "mapped":
			memory = mappedMemory{plain}
		}
		for range 6 {
			from := rapid.Uint64Range(0, size-1).Draw(t, "from")
			data := make([]byte, rapid.Uint64Range(1, size-from).Draw(t, "size"))
			_, _ = random.Read(data)
			engine.failAt = rapid.IntRange(-100, 100).Draw(t, "failing call")
			planted, badByte := engine.failAt > 0, rapid.Uint64Range(0, 2*size).Draw(t, "unreadable byte")
			action := rapid.SampledFrom([]string{"write", "fill", "read"}).Draw(t, "action")
			var err error
			switch action {
			case "write":
				err = m.Copy(driver.ToDevice, memory, from, data)
			case "read":
				err = m.Copy(driver.ToHost, memory, from, data)
			case "fill":
				err = m.Fill(memory, from, uint64(len(data)), func(part []byte, at uint64) error {
					if copy(part, data[at:]); badByte-at < uint64(len(part)) {
						return errPlanted
					}
					return nil
				})
			}
			fails := planted && engine.failAt <= 0 || action == "fill" && badByte < uint64(len(data))
			if (err != nil) != fails || fails && !errors.Is(err, errPlanted) || engine.pending != 0 {
				t.Fatalf("got %v, with %d copies still going", err, engine.pending)
			}
			switch {
			case fails && action != "read":
				copy(want[from:][:len(data)], plain.data[from:])
			case action != "read":
				copy(want[from:], data)
			case !fails && !bytes.Equal(data, want[from:][:len(data)]):
				t.Fatal("other bytes were read")
			}
			if !bytes.Equal(plain.data, want) {
				t.Fatal("the memory holds other bytes")
			}
		}
	})
}
