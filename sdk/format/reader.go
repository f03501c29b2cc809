package format

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Options say how to read a file. The zero value recognises it by content.
type Options struct {
	Format  string   // the name of its format
	Columns []string // for pasted columns, what each one holds, up to the targets; it implies conll2005
	Trees   string   // for a release folder, the layer that has the parse
}

// A Reader reads the sentences of one file or release folder, and checks each.
type Reader struct {
	Format *Format // nil until the first Read, unless Options named it

	in      *lines
	options Options
	parse   parseFunc
	records *jsonRecords // nil for a column format
	decoder jsonDecoder
	count   int
	ended   bool
	files   []io.Closer
}

// Open reads a file, gzipped or not, or a folder in the CoNLL-2005 release layout.
func Open(path string, options Options) (*Reader, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return openRelease(path, options)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(file, path, options)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r.files = append(r.files, file)
	return r, nil
}

// NewReader reads a stream, which errors call name. It reads nothing until the
// first Read, and with a named format it never waits for more than one sentence.
func NewReader(in io.Reader, name string, options Options) (*Reader, error) {
	r := &Reader{in: newLines(in, name), options: options}
	if options.Format != "" {
		var err error
		if r.Format, err = Named(options.Format); err != nil {
			return nil, err
		}
	}
	if len(options.Columns) > 0 {
		if r.Format != nil && r.Format != CoNLL2005 {
			return nil, fmt.Errorf("columns can be named only for %s, not %s", CoNLL2005.Name, r.Format.Name)
		}
		if _, err := layoutOf(options.Columns); err != nil {
			return nil, err
		}
		r.Format = CoNLL2005
	}
	return r, nil
}

// ErrEmpty is the error of a file with no sentences.
var ErrEmpty = errors.New("the file is empty; check that whatever wrote it finished")

// Read returns the next sentence, or io.EOF after the last. A bad JSON record
// costs that record alone, and the next Read carries on after it. Any other
// error ends the input, and the next Read returns io.EOF.
func (r *Reader) Read() (srl.Sentence, error) {
	var s srl.Sentence
	err := r.ReadInto(&s)
	return s, err
}

// ReadInto is Read without the copy.
func (r *Reader) ReadInto(s *srl.Sentence) error {
	if r.ended {
		return io.EOF
	}
	*s = srl.Sentence{Index: r.count}
	r.count++
	err := r.next(s)
	if err == nil {
		return nil
	}
	atEnd := errors.Is(err, io.EOF)
	r.ended = atEnd || r.records == nil
	if atEnd && r.count == 1 {
		return &Error{File: r.in.name, Err: ErrEmpty}
	}
	return err
}

func (r *Reader) next(s *srl.Sentence) (err error) {
	if r.parse == nil {
		if r.Format == nil {
			if r.Format, err = recognizeColumns(r.in); err != nil {
				return err
			}
		}
		if r.Format != nil && r.Format.parser != nil {
			r.parse = r.Format.parser(r.in, r.options)
		} else {
			r.records, r.parse = &jsonRecords{in: r.in}, r.parseJSON
		}
	}
	if err := r.parse(s); err != nil {
		return err
	}
	if err := s.Check(); err != nil {
		return r.in.errorAt(r.in.sentenceLine, "%w", err)
	}
	return nil
}

// ReadBatch returns up to n sentences: fewer only at the end of the file.
func (r *Reader) ReadBatch(n int) ([]srl.Sentence, error) {
	batch := make([]srl.Sentence, n)
	for i := range batch {
		if err := r.ReadInto(&batch[i]); errors.Is(err, io.EOF) {
			return batch[:i], nil
		} else if err != nil {
			return nil, err
		}
	}
	return batch, nil
}

// Close closes the files that Open opened.
func (r *Reader) Close() error {
	var errs []error
	for _, file := range r.files {
		errs = append(errs, file.Close())
	}
	return errors.Join(errs...)
}

// ReadFile returns every sentence of a file or release folder.
func ReadFile(path string, options Options) ([]srl.Sentence, error) {
	r, err := Open(path, options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.ReadAll()
}

// ReadAll returns the remaining sentences.
func (r *Reader) ReadAll() ([]srl.Sentence, error) {
	var all []srl.Sentence
	for {
		s, err := r.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
}
