package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/isobyte/isobyte/internal/base/source"
)

// stream frames messages. The library's own would end the session at the first one that is malformed.
type stream struct {
	in      *bufio.Reader
	out     io.Writer
	writing sync.Mutex
	// ended is told why nothing more can be read.
	ended func(error)
}

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
}

// ReadObject answers each malformed message with an error, and goes on to the next.
func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.body()
		if err != nil {
			s.ended(err)
			return io.EOF
		}
		if err = json.Unmarshal(body, message); err == nil {
			return nil
		}
		reflect.ValueOf(message).Elem().SetZero()
		refusal := unaddressedError{Version: "2.0", Error: jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: err.Error()}}
		if !json.Valid(body) {
			refusal.Error.Code = jsonrpc2.CodeParseError
		}
		if err := s.WriteObject(refusal); err != nil {
			s.ended(err)
		}
	}
}

// unaddressedError answers a message whose id is not known.
type unaddressedError struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// body reads one message. After a bad header, nobody can tell where the next one starts.
func (s *stream) body() ([]byte, error) {
	length := int64(-1)
	for {
		line, err := s.in.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull {
			return nil, err
		}
		header := strings.TrimSpace(string(line))
		if header == "" && length >= 0 {
			var body bytes.Buffer
			_, err := io.CopyN(&body, s.in, length)
			return body.Bytes(), err
		}
		name, value, isHeader := strings.Cut(header, ":")
		if strings.EqualFold(name, "Content-Length") {
			length, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		}
		if !isHeader || err != nil || strings.HasPrefix(name, "{") {
			return nil, fmt.Errorf("expected a header such as `Content-Length: 52`, found %s. Fix: let an editor start this command", source.Quote(header))
		}
	}
}

// Close leaves the files open, as they are the process's own.
func (s *stream) Close() error { return nil }
