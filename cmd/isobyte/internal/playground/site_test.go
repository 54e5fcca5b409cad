package playground

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestServesOnlyItsFilesToThisMachine(t *testing.T) {
	site := Site{"index.html": []byte("page"), "compiler.wasm": []byte("code")}
	for _, test := range []struct {
		method, host, path string
		status             int
		contentType        string
	}{
		{"GET", "127.0.0.1:8150", "/", http.StatusOK, "text/html"},
		{"GET", "localhost:1", "/compiler.wasm", http.StatusOK, "application/wasm"},
		{"GET", "example.com:8150", "/", http.StatusForbidden, "text/plain"},
		{"GET", "localhost.example.com", "/", http.StatusForbidden, "text/plain"},
		{"GET", "", "/", http.StatusForbidden, "text/plain"},
		{"POST", "localhost", "/", http.StatusMethodNotAllowed, "text/plain"},
		{"GET", "localhost", "/site.go", http.StatusNotFound, "text/plain"},
		{"GET", "localhost", "/../playground/index.html", http.StatusNotFound, "text/plain"},
	} {
		request, response := httptest.NewRequest(test.method, test.path, nil), httptest.NewRecorder()
		request.Host = test.host
		site.ServeHTTP(response, request)
		if got := response.Header().Get("Content-Type"); response.Code != test.status || !strings.HasPrefix(got, test.contentType) {
			t.Errorf("%+v gave %d and %s", test, response.Code, got)
		}
	}
}
