package audit

import (
	"crypto/sha256"
	"encoding/json"
	"io"
	"os"
	"sync"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/host/cache"
)

// programDigest covers the suite, the passes and every built-in target. It is nil when the program cannot read itself.
var programDigest = sync.OnceValue(func() []byte {
	path, err := os.Executable()
	if err != nil {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
})

// remembered gives the answer to a question about a target, which takes long to find, from the
// build cache if this very program has found it before. Any but a built-in target may differ from run to run.
func remembered[Answer any](t *Target, question []byte, find func() (Answer, error)) (Answer, error) {
	if targets.Find(t.Name) != t.lowerer || programDigest() == nil {
		return find()
	}
	store, key := cache.Default(), cache.NewKey(programDigest(), []byte(t.Name), question)
	var known Answer
	if data, ok := store.Get(key); ok && json.Unmarshal(data, &known) == nil {
		return known, nil
	}
	answer, err := find()
	if err != nil {
		return answer, err
	}
	data, err := json.Marshal(answer)
	if err == nil {
		store.Put(key, data)
	}
	return answer, err
}
