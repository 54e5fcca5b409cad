//go:build unix

package bindings

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/browser"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

func TestJavaScript(t *testing.T) {
	dir := project(t, "js")
	t.Run("Node", func(t *testing.T) { succeed(t, command(t, dir, "node", "node.mjs")) })
	t.Run("the manual", func(t *testing.T) { followManual(t, command(t, dir, "node", "main.mjs")) })
	t.Run("Node with Dawn", func(t *testing.T) {
		skip.UnlessThorough(t)
		drivers, dawn := toolchain.Find("share/vulkan/icd.d/lvp_icd*.json"), toolchain.Find("node_modules/webgpu/index.js")
		if len(drivers) == 0 || len(dawn) == 0 {
			t.Fatal("Dawn or lavapipe is missing. Fix: run `make tools`.")
		}
		node := command(t, dir, "node", "node.mjs", dawn[0])
		node.Env = append(node.Env, "VK_ICD_FILENAMES="+drivers[0], "LP_NATIVE_VECTOR_WIDTH=128")
		succeed(t, node)
	})
	for _, target := range []string{"wasm", "wgsl"} {
		t.Run("Chromium on "+target, func(t *testing.T) {
			if target == "wgsl" {
				skip.UnlessThorough(t)
			}
			if fault := browser.Visit(t, http.FileServerFS(os.DirFS(dir)), "page.html#"+target); len(fault) > 0 {
				t.Error(string(fault))
			}
		})
	}
	t.Run("declarations", func(t *testing.T) {
		succeed(t, command(t, dir, filepath.Join(toolchain.Home(), "javascript/node_modules/.bin/tsc"),
			"--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "checks.mjs"))
	})
}
