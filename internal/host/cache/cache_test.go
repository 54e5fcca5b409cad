package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, maxBytes int64) *Cache {
	return Open(filepath.Join(t.TempDir(), "cache"), maxBytes)
}

func TestKeysKeepBoundaries(t *testing.T) {
	if NewKey([]byte("ab"), []byte("c")) == NewKey([]byte("a"), []byte("bc")) {
		t.Error("moving a boundary kept the key")
	}
}

func TestDamagedEntriesAreMisses(t *testing.T) {
	c, key, other := open(t, 1<<20), NewKey([]byte("a")), NewKey([]byte("b"))
	c.Put(key, []byte("data"))
	c.Put(other, []byte("other"))
	whole, err := os.ReadFile(c.path(key))
	check(t, err)
	misplaced, err := os.ReadFile(c.path(other))
	check(t, err)
	damaged := [][]byte{misplaced, append(bytes.Clone(whole), 0)}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, entry := range damaged {
		check(t, os.WriteFile(c.path(key), entry, 0o600))
		if data, ok := c.Get(key); ok {
			t.Fatalf("a damaged entry gave %q", data)
		}
	}
	c.Put(key, []byte("data"))
	if data, ok := c.Get(key); !ok || string(data) != "data" {
		t.Errorf("the mended entry gave %q, %v", data, ok)
	}
}

func TestParallelUseSeesWholeEntries(t *testing.T) {
	c, key, want := open(t, 1<<20), NewKey(), bytes.Repeat([]byte("data"), 20_000)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				c.Put(key, want)
				if got, ok := c.Get(key); !ok || !bytes.Equal(got, want) {
					t.Errorf("got %d bytes, %v", len(got), ok)
				}
			}
		})
	}
	group.Wait()
}

func TestSizeIsBoundedAndUseCounts(t *testing.T) {
	const entries = 16
	c, favourite := open(t, entries*blockBytes), NewKey()
	abandoned := filepath.Join(c.dir, partialPrefix+"1")
	check(t, os.WriteFile(abandoned, nil, 0o600))
	check(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	c.Put(favourite, nil)
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("a killed run's file stayed")
	}
	for i := range 100 {
		c.Put(NewKey(fmt.Append(nil, i)), nil)
		if _, ok := c.Get(favourite); !ok {
			t.Fatal("the entry in use was evicted")
		}
	}
	if got := len(list(c.dir)); got != entries {
		t.Errorf("%d entries are left, want %d", got, entries)
	}
}

func TestOnlyPrivateFoldersAreUsed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the test sets Unix permissions")
	}
	dir := t.TempDir()
	check(t, os.Chmod(dir, 0o777))
	shared := Open(dir, 1<<20)
	shared.Put(NewKey(), nil)
	if _, ok := shared.Get(NewKey()); ok || len(list(dir)) > 0 {
		t.Error("a folder that others can write to was used")
	}
	check(t, os.Chmod(dir, 0o755))
	Open(dir, 1<<20).Put(NewKey(), nil)
	info, err := os.Stat(dir)
	check(t, err)
	if files := list(dir); info.Mode().Perm() != 0o700 || len(files) != 1 || files[0].Mode().Perm() != 0o600 {
		t.Errorf("the folder has mode %v and holds %v", info.Mode(), files)
	}
}

func TestTempDir(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ISOBYTE_HOME", home)
	old, err := TempDir()
	check(t, err)
	check(t, os.Chtimes(old, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	for range 2 {
		_, err = TempDir()
		check(t, err)
	}
	if left := list(filepath.Dir(old)); len(left) != 2 {
		t.Errorf("got %d folders, want the 2 that are not abandoned", len(left))
	}

	t.Setenv("ISOBYTE_HOME", filepath.Join(os.DevNull, "home"))
	t.Setenv("TMPDIR", home)
	if _, err := TempDir(); err != nil || Default() != nil {
		t.Errorf("with no usable home, want a folder and no cache; got %v, %v", err, Default())
	}
}

func TestKeptFilesAreBounded(t *testing.T) {
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	large := Keep(nil, ".c")
	check(t, os.Truncate(large, keptBytes+1))
	// Code of this size is always due for a trim.
	newest := Keep(make([]byte, keptBytes/16), ".c")
	if left := list(filepath.Dir(large)); len(left) != 1 || left[0].Name() != filepath.Base(newest) {
		t.Errorf("%d files are left, want only %s", len(left), newest)
	}
}
