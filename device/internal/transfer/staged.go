package transfer

import (
	"cmp"
	"sync"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// engineStages is how many stages the copy engine has at a time: one to work on, and the next ones.
const engineStages = 3

// slot is a stage, and the goroutine that may be copying its bytes.
type slot struct {
	stage   driver.Stage
	copying sync.WaitGroup
	err     error
}

// join waits for the goroutine.
func (s *slot) join() (err error) {
	s.copying.Wait()
	err, s.err = s.err, nil
	return err
}

// pipeline moves a range of a transfer through a ring of stages. Only the goroutine that made it
// calls the driver.
type pipeline struct {
	*Mover
	job
	from, to uint64
}

// staged passes each chunk to one side, the host or the engine, and some chunks later to the other.
func (m *Mover) staged(j job, from, to uint64) (err error) {
	p := pipeline{m, j, from, to}
	first, second, lag := p.giveToHost, p.giveToEngine, m.threads
	if j.direction == driver.ToHost {
		first, second, lag = p.giveToEngine, p.giveToHost, engineStages
	}
	chunks := int((to - from + m.chunkBytes - 1) / m.chunkBytes)
	for i := 0; i < chunks+lag && err == nil; i++ {
		if i >= lag {
			err = second(i - lag)
		}
		if i < chunks && err == nil {
			err = first(i)
		}
	}
	for _, s := range m.rings[j.direction] {
		err = cmp.Or(err, s.join())
		_, waitErr := s.stage.Wait()
		err = cmp.Or(err, waitErr)
	}
	return err
}

// place gives a chunk's slot, and its start and size within the transfer.
func (p *pipeline) place(chunk int) (s *slot, at, size uint64, err error) {
	ring, index := &p.rings[p.direction], chunk%(p.threads+engineStages)
	if index == len(*ring) {
		stage, err := p.stager.NewStage(p.direction, p.chunkBytes)
		if err != nil {
			return nil, 0, 0, err
		}
		*ring = append(*ring, &slot{stage: stage})
	}
	at = p.from + uint64(chunk)*p.chunkBytes
	return (*ring)[index], at, min(p.chunkBytes, p.to-at), nil
}

func (p *pipeline) giveToHost(chunk int) error {
	s, at, size, err := p.place(chunk)
	if err != nil {
		return err
	}
	data, err := s.stage.Wait()
	if err == nil {
		s.copying.Go(func() { s.err = p.host(data[:size], at) })
	}
	return err
}

func (p *pipeline) giveToEngine(chunk int) error {
	s, at, size, err := p.place(chunk)
	if err == nil {
		err = s.join()
	}
	if err != nil {
		return err
	}
	return s.stage.Start(p.memory, p.offset+at, size)
}
