// Package format reads and writes the files that SRL systems produce, one
// sentence at a time. Text may be UTF-8, or UTF-16 with a byte-order mark.
package format

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Format is one way to store sentences.
type Format struct {
	Name       string
	Summary    string
	Extensions []string   // the file endings that choose it for output
	Holds      srl.Layers // what writing it keeps
	Heads      bool       // whether an argument is its head word alone, rather than a span

	// A column format judges a file by its first lines, and has a function that
	// fills in the next sentence or returns io.EOF.
	recognizes func(head sample) bool
	parser     func(in *lines, options Options) parseFunc

	// A JSON format judges an object by its keys, and adds its sentences to the decoder's.
	owns   func(record *fastjson.Value) bool
	decode func(d *jsonDecoder, record *fastjson.Value)

	// encode appends one sentence. It is nil for a format that is only read.
	encode func(out []byte, s *srl.Sentence) ([]byte, error)
	keeps  details
}

type parseFunc func(s *srl.Sentence) error

// Formats lists every format, in the order in which they are tried on a file.
var Formats = []*Format{
	JSONL,
	AllenNLP,
	LTP,
	HanLP,
	UP2,
	UP1,
	CoNLL2009,
	CoNLL2012,
	SENNA,
	CoNLL2005,
	Props,
}

// Writable reports whether the format can be written.
func (f *Format) Writable() bool { return f.encode != nil }

// Named returns the format with a name.
func Named(name string) (*Format, error) {
	for _, f := range Formats {
		if strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("unknown format %q; choose from %s", name, names(func(*Format) bool { return true }))
}

func names(include func(*Format) bool) string {
	var names []string
	for _, f := range Formats {
		if include(f) {
			names = append(names, f.Name)
		}
	}
	return strings.Join(names, ", ")
}

// ForPath returns the format that a file's ending names, ignoring .gz, or nil.
func ForPath(path string) *Format {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	for _, f := range Formats {
		if slices.Contains(f.Extensions, extension) {
			return f
		}
	}
	return nil
}

// Append appends one sentence in this format.
func (f *Format) Append(out []byte, s *srl.Sentence) ([]byte, error) {
	if !f.Writable() {
		return out, fmt.Errorf("the %s format can be read but not written; choose from %s", f.Name, names((*Format).Writable))
	}
	if f != JSONL && f.Holds.Has(srl.Words) && s.Words == nil {
		return out, fmt.Errorf("sentence %d has no words, which %s needs; write props or jsonl, or start from a file with words", s.Index+1, f.Name)
	}
	encoded, err := f.encode(out, s)
	if err != nil {
		return out, fmt.Errorf("sentence %d cannot be written as %s: %w", s.Index+1, f.Name, err)
	}
	return encoded, nil
}

// A Writer writes sentences, each in one call to the underlying writer.
type Writer struct {
	format *Format
	out    io.Writer
	buffer []byte
}

// NewWriter returns a writer of this format.
func (f *Format) NewWriter(out io.Writer) *Writer { return &Writer{format: f, out: out} }

// Write writes one sentence.
func (w *Writer) Write(s *srl.Sentence) (err error) {
	if w.buffer, err = w.format.Append(w.buffer[:0], s); err != nil {
		return err
	}
	_, err = w.out.Write(w.buffer)
	return err
}

// An Error is a fault at a place in a file.
type Error struct {
	File string
	Line int // from 1, or 0 for the file as a whole
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }
