package lsp

import "testing"

func TestURIs(t *testing.T) {
	for _, c := range []struct{ system, uri, path, standard string }{
		{"linux", "file:///a%20b/%C3%A9%23%25.iso", "/a b/é#%.iso", "file:///a%20b/%C3%A9%23%25.iso"},
		{"linux", "file://localhost/a/../b.iso", "/b.iso", "file:///b.iso"},
		{"linux", "file:/c%3A/b.iso", "/c:/b.iso", "file:///c:/b.iso"},
		{"windows", "file:///c%3A/My%20Files/a.iso", `C:\My Files\a.iso`, "file:///C:/My%20Files/a.iso"},
		{"windows", "file:///C:/a.iso", `C:\a.iso`, "file:///C:/a.iso"},
		{"windows", "file://server/share/a.iso", `\\server\share\a.iso`, "file://server/share/a.iso"},
	} {
		if path, uri := pathOn(c.system, c.uri), uriOn(c.system, c.path); path != c.path || uri != c.standard {
			t.Errorf("on %s, %s gives %s and then %s", c.system, c.uri, path, uri)
		}
	}
	for _, uri := range []string{"untitled:Untitled-1", "git:/a.iso?ref=1", "file:///%zz"} {
		if path := pathOn("linux", uri); path != uri {
			t.Errorf("%s gives %s", uri, path)
		}
	}
}
