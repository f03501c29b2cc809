package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the most bytes in a line, or in a JSON object of several lines.
const MaxLine = 16 << 20

const blockSize = 64 << 10

// Decode returns a stream as UTF-8, without its compression or byte-order mark.
func Decode(in io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(in, blockSize)
	var plain io.Reader = buffered
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		plain, err = gzip.NewReader(buffered)
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	return transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), err
}

// lines reads numbered lines. It turns a block of input into one string at a
// time, so that every cell and word is a slice of it and costs no allocation.
type lines struct {
	name   string
	source io.Reader
	buffer []byte // nil until the first read
	fault  error  // what the source has said will follow rest

	rest         string // read from the source, and not yet returned
	valid        bool   // whether rest is known to be UTF-8 throughout
	overlong     bool   // whether the source is in the middle of a refused line
	number       int    // of the line last returned
	sentenceLine int    // where the current sentence starts; parsers set it
}

func newLines(source io.Reader, name string) *lines { return &lines{name: name, source: source} }

// next returns a line without its ending, or io.EOF.
func (l *lines) next() (line string, err error) {
	valid := l.valid
	if end := strings.IndexByte(l.rest, '\n'); end >= 0 {
		line, l.rest = l.rest[:end], l.rest[end+1:]
	} else if line, err = l.acrossBlocks(); err != nil {
		return "", err
	} else {
		valid = false
	}
	l.number++
	if !valid && !utf8.ValidString(line) {
		return "", l.errorAt(l.number, "%w", errNotUTF8)
	}
	return strings.TrimSuffix(line, "\r"), nil
}

var errNotUTF8 = errors.New("the text is not UTF-8; save the file as UTF-8")

// acrossBlocks returns a line that does not end in the current block.
func (l *lines) acrossBlocks() (string, error) {
	var line strings.Builder
	for {
		part, rest, ended := strings.Cut(l.rest, "\n")
		line.WriteString(part)
		if l.rest = rest; line.Len() > MaxLine {
			l.number, l.overlong = l.number+1, !ended
			return "", l.errorAt(l.number, "the line is over the limit of %d MiB; put one sentence on each line", MaxLine>>20)
		}
		if ended {
			return line.String(), nil
		}
		if err := l.fill(); errors.Is(err, io.EOF) && line.Len() > 0 {
			return line.String(), nil
		} else if err != nil {
			return "", err
		}
	}
}

// peek skips white space and blank lines, and returns the next byte without reading it.
func (l *lines) peek() (byte, error) {
	for {
		for ; l.rest != ""; l.rest = l.rest[1:] {
			switch l.rest[0] {
			case '\n':
				l.number++
			case ' ', '\t', '\r':
			default:
				return l.rest[0], nil
			}
		}
		if err := l.fill(); err != nil {
			return 0, err
		}
	}
}

// fill appends whatever the source has ready to rest, and waits only if it has nothing.
func (l *lines) fill() error {
	if l.buffer == nil && l.fault == nil {
		l.buffer = make([]byte, blockSize)
		l.source, l.fault = Decode(l.source)
	}
	for l.fault == nil {
		var n int
		n, l.fault = l.source.Read(l.buffer)
		block := string(l.buffer[:n])
		if l.overlong {
			var ended bool
			_, block, ended = strings.Cut(block, "\n")
			l.overlong = !ended
		}
		if block != "" {
			l.rest, l.valid = l.rest+block, (l.valid || l.rest == "") && utf8.ValidString(block)
			return nil
		}
	}
	if errors.Is(l.fault, io.EOF) {
		return io.EOF
	}
	return l.abandon(l.number+1+strings.Count(l.rest, "\n"), "%w; the file is cut short or damaged, so copy it again", l.fault)
}

// abandon returns an error that reading cannot get past. The input ends there.
func (l *lines) abandon(line int, format string, args ...any) error {
	l.stop()
	return l.errorAt(line, format, args...)
}

func (l *lines) stop() { l.rest, l.fault = "", io.EOF }

func (l *lines) errorf(format string, args ...any) error { return l.errorAt(l.number, format, args...) }

func (l *lines) errorAt(line int, format string, args ...any) error {
	return &Error{File: l.name, Line: line, Err: fmt.Errorf(format, args...)}
}
