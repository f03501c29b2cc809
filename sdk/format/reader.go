package format

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Options say how to read a file. The zero value recognises it by content.
type Options struct {
	Format  string   // the name of its format
	Columns []string // for pasted columns, what each one holds
	Trees   string   // for a release folder, the layer that has the parse
}

// A Reader reads the sentences of one file or release folder, and checks each.
type Reader struct {
	Format *Format // nil until the first Read, unless Options named it

	in      *lines
	options Options
	parse   parseFunc
	count   int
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
	if options.Format == "" {
		return r, nil
	}
	var err error
	r.Format, err = Named(options.Format)
	return r, err
}

// ErrEmpty is the error of a file with no sentences.
var ErrEmpty = errors.New("the file is empty; check that whatever wrote it finished")

// Read returns the next sentence, or io.EOF after the last.
func (r *Reader) Read() (srl.Sentence, error) {
	var s srl.Sentence
	err := r.ReadInto(&s)
	return s, err
}

// ReadInto is Read without the copy.
func (r *Reader) ReadInto(s *srl.Sentence) error {
	if r.parse == nil {
		if err := r.start(); err != nil {
			return err
		}
	}
	*s = srl.Sentence{Index: r.count}
	if err := r.parse(s); err != nil {
		if errors.Is(err, io.EOF) && r.count == 0 {
			return &Error{File: r.in.name, Err: ErrEmpty}
		}
		return err
	}
	r.count++
	if err := s.Check(); err != nil {
		return r.in.errorAt(r.in.sentenceLine, "%w", err)
	}
	return nil
}

func (r *Reader) start() error {
	if r.Format == nil {
		head, err := r.in.head()
		if err != nil {
			return err
		}
		if r.Format = recognize(head); r.Format == nil {
			return r.in.errorAt(r.in.number+1, "this is no format that rolecall recognises; name it with --from, or see docs/formats.md")
		}
	}
	r.parse = r.Format.parser(r.in, r.options)
	return nil
}

func recognize(head []string) *Format {
	for _, f := range Formats {
		if f.recognizes(head) {
			return f
		}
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

func decompress(in io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(in, blockSize)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}
