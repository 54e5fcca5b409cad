package wasm

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/isobyte/isobyte/internal/host/cache"
)

// leastCachedBytes is the size of a module that takes longer to compile than to find in the cache.
const leastCachedBytes = 2 << 10

// compiled is machine code, in a runtime of its own.
type compiled struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
	// owner holds the code of a runtime with a cache. It may be nil.
	owner wazero.CompilationCache
}

func (c *compiled) close() {
	_ = c.runtime.Close(context.Background())
	if c.owner != nil {
		_ = c.owner.Close(context.Background())
	}
}

func compile(code []byte, owner wazero.CompilationCache) (c *compiled, err error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesThreads).WithCompilationCache(owner)
	c = &compiled{runtime: wazero.NewRuntimeWithConfig(context.Background(), config), owner: owner}
	if c.module, err = c.runtime.CompileModule(context.Background(), code); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// compileCached keeps machine code in the build cache, which bounds its size and notices damage.
// wazero's own cache does neither, so its one file only passes through a temporary folder.
func compileCached(code []byte, store *cache.Cache) (*compiled, error) {
	if store == nil || len(code) < leastCachedBytes {
		return compile(code, nil)
	}
	dir, err := cache.TempDir()
	if err != nil {
		return compile(code, nil)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	owner, err := wazero.NewCompilationCacheWithDir(dir)
	made, _ := os.ReadDir(dir)
	if err != nil || len(made) != 1 {
		return compile(code, nil)
	}
	// The folder's name holds wazero's version and the platform, and the file's the processor's features.
	folder := filepath.Join(dir, made[0].Name())
	key := cache.NewKey([]byte(made[0].Name()), code)
	entry, _ := store.Get(key)
	known, content, found := bytes.Cut(entry, []byte("\n"))
	if found && os.WriteFile(filepath.Join(folder, string(known)), content, 0o600) != nil {
		return compile(code, nil)
	}
	c, err := compile(code, owner)
	if err != nil {
		// The fault may be a full disk's.
		return compile(code, nil)
	}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if file.Name() == string(known) {
			continue
		}
		if content, err := os.ReadFile(filepath.Join(folder, file.Name())); err == nil {
			store.Put(key, append([]byte(file.Name()+"\n"), content...))
		}
	}
	return c, nil
}
