package device

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/host/cache"
	"github.com/isobyte/isobyte/lower"
)

// record is what is remembered of a driver. The zero value is a pass.
type record struct {
	Refusal      string      `json:"refusal,omitempty"`
	Dropped      feature.Set `json:"dropped,omitzero"`
	FailedProbes []string    `json:"failed_probes,omitempty"`
	Expires      time.Time   `json:"expires,omitzero"`
}

var (
	// homeless maps keys to the JSON of records, for a user who has no folder to keep them in.
	homeless sync.Map
	// examining maps each key to a turn, so that callers who meet a new driver together examine it once.
	examining sync.Map
)

func remembered(store *cache.Cache, key cache.Key) (found record, ok bool) {
	text, _ := store.Get(key)
	if held, isHeld := homeless.Load(key); isHeld && store == nil {
		text = held.([]byte)
	}
	ok = json.Unmarshal(text, &found) == nil
	return found, ok && (found.Expires.IsZero() || time.Now().Before(found.Expires))
}

// recall gives the record under key. When there is none, or afresh is set, find makes it.
func recall(ctx context.Context, key cache.Key, afresh bool, find func() (record, error)) (record, error) {
	entry, _ := examining.LoadOrStore(key, make(chan struct{}, 1))
	turn := entry.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return record{}, context.Cause(ctx)
	}
	store := cache.Verdicts()
	if found, ok := remembered(store, key); ok && !afresh {
		return found, nil
	}
	found, err := find()
	if err != nil {
		return record{}, err
	}
	text, err := json.Marshal(found)
	store.Put(key, text)
	homeless.Store(key, text)
	return found, err
}

// version tells the driver from every other. A C compiler has its builder's identity alone, since
// its name holds the number of threads.
func (d *Device) version(setup lower.Setup) string {
	if setup.Runner == lower.NativeRunner {
		return string(setup.Runner)
	}
	return d.traits.Name + "\n" + d.traits.Version
}

func (s *search) examKey(d *Device, trials []Trial) (cache.Key, error) {
	built, err := d.builder.Identity()
	if err != nil {
		return built, err
	}
	described, err := json.Marshal(struct {
		Driver      string
		Setup       lower.Setup
		Environment []string
	}{d.version(s.setup), s.setup, variables(tuningVariable)})
	parts := [][]byte{[]byte("exam"), built[:], described}
	for _, trial := range trials {
		parts = append(parts, fmt.Append(nil, trial.Name, trial.Probes, *trial.Manifest), trial.Code)
		for _, c := range trial.Cases {
			parts = append(parts, fmt.Append(nil, c.Name, c.Groups))
			parts = append(parts, c.Buffers...)
		}
	}
	return cache.NewKey(parts...), err
}

var (
	// tuningVariable matches those that change the code which a driver makes.
	tuningVariable = regexp.MustCompile(`^(POCL|CL_CONFIG|LP|GALLIVM|RADV|ACO|ANV|NIR|IGC|MVK|WGPU)_`)
	// findingVariable matches those that change which drivers are loaded.
	findingVariable = regexp.MustCompile(`^(VK_|OCL_|CUDA_|LD_|DYLD_)`)
)

func variables(pattern *regexp.Regexp) (found []string) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if pattern.MatchString(name) && !strings.Contains(name, "CACHE") {
			found = append(found, variable)
		}
	}
	slices.Sort(found)
	return found
}

// startKey changes when what a place loads may have: with the environment, the system's list of
// libraries, or a driver's own files.
func (s *search) startKey(place driver.Place) cache.Key {
	files := append(s.driverFiles(place), "/etc/ld.so.cache")
	for _, folder := range filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")) {
		files = append(files, folder, filepath.Join(folder, "libcuda.so.1"))
	}
	parts := [][]byte{fmt.Append(nil, "start", s.setup.Runner, s.setup.Driver, s.setup.Validate, place, variables(findingVariable), variables(tuningVariable))}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			parts = append(parts, fmt.Append(nil, file, info.Size(), info.ModTime().UnixNano()))
		}
	}
	return cache.NewKey(parts...)
}

// driverFiles lists the files that announce drivers to a loader, and the libraries that they name.
func (s *search) driverFiles(place driver.Place) (files []string) {
	switch {
	case s.usesVulkan():
		for _, manifest := range append(icd.Manifests(), place.Manifest) {
			library, _ := icd.Library(manifest)
			files = append(files, manifest, library)
		}
	case s.setup.Runner == lower.OpenCLRunner:
		chosen := os.Getenv("OCL_ICD_VENDORS")
		announcements, _ := filepath.Glob(filepath.Join(cmp.Or(chosen, "/etc/OpenCL/vendors"), "*.icd"))
		if strings.HasSuffix(chosen, ".icd") {
			announcements = []string{chosen}
		}
		for _, announcement := range announcements {
			library, _ := os.ReadFile(announcement)
			files = append(files, announcement, strings.TrimSpace(string(library)))
		}
	}
	return files
}
