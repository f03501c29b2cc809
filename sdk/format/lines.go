package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the most bytes that a line may have.
const MaxLine = 16 << 20

const (
	blockSize = 64 << 10
	headLines = 200 // how many lines recognition may look at
)

// lines reads numbered lines. It turns a block of them into one string at a
// time, so that every cell and word is a slice of it and costs no allocation.
type lines struct {
	name         string
	source       io.Reader
	blocks       *bufio.Scanner
	rest         string // the unread lines of the current block
	valid        bool   // whether that block is UTF-8 throughout
	number       int    // of the line last returned
	sentenceLine int    // where the current sentence starts; parsers set it
}

func newLines(source io.Reader, name string) *lines { return &lines{name: name, source: source} }

// Decode returns a stream as UTF-8, without its compression or byte-order mark.
func Decode(in io.Reader) (io.Reader, error) {
	plain, err := decompress(in)
	return transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), err
}

// next returns a line without its ending, or io.EOF.
func (l *lines) next() (string, error) {
	if l.rest == "" {
		if err := l.fill(); err != nil {
			return "", err
		}
	}
	line := l.rest
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line, l.rest = line[:end], line[end+1:]
	} else {
		l.rest = ""
	}
	l.number++
	if !l.valid && !utf8.ValidString(line) {
		return "", l.errorf("this line is not UTF-8; save the file as UTF-8")
	}
	return strings.TrimSuffix(line, "\r"), nil
}

// nextFilled returns the next line that is not blank, and marks it as the start of a sentence.
func (l *lines) nextFilled() (string, error) {
	for {
		line, err := l.next()
		if err != nil || strings.TrimSpace(line) != "" {
			l.sentenceLine = l.number
			return line, err
		}
	}
}

// fill appends a block of whole lines to the unread ones.
func (l *lines) fill() error {
	if l.blocks == nil {
		text, err := Decode(l.source)
		if err != nil {
			return l.errorAt(0, "%w; the file is damaged, so copy it again", err)
		}
		l.blocks = bufio.NewScanner(text)
		l.blocks.Buffer(make([]byte, blockSize), MaxLine)
		l.blocks.Split(wholeLines())
	}
	// A scanner hands over a last partial line even after a failed read.
	if !l.blocks.Scan() || l.blocks.Err() != nil {
		switch err := l.blocks.Err(); {
		case err == nil:
			return io.EOF
		case errors.Is(err, bufio.ErrTooLong):
			return l.errorAt(l.number+1, "the line is over the limit of %d MiB; put one sentence on each line", MaxLine>>20)
		default:
			return l.errorAt(l.number+1, "%v; the file is cut short or damaged, so copy it again", err) //nolint:errorlint // An unexpected EOF must not pass for the end.
		}
	}
	l.rest += l.blocks.Text()
	l.valid = utf8.ValidString(l.rest)
	return nil
}

// wholeLines splits after the last newline read so far.
func wholeLines() bufio.SplitFunc {
	searched := 0 // without this, a long line would be searched once per read
	return func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if !atEOF {
			last := bytes.LastIndexByte(data[searched:], '\n')
			if last < 0 {
				searched = len(data)
				return 0, nil, nil
			}
			end = searched + last + 1
		}
		if searched = 0; end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	}
}

// head skips blank lines and returns the first lines after them, leaving those unread.
func (l *lines) head() ([]string, error) {
	first, err := l.nextFilled()
	if errors.Is(err, io.EOF) {
		return nil, l.errorAt(0, "%w", ErrEmpty)
	} else if err != nil {
		return nil, err
	}
	l.rest = first + "\n" + l.rest
	l.number--
	for len(l.rest) < blockSize && strings.Count(l.rest, "\n") < headLines && l.fill() == nil {
		continue // A fault further on is reported when the parser gets there.
	}
	head := strings.SplitN(l.rest, "\n", headLines+1)
	head = head[:min(len(head), headLines)]
	for i := range head {
		head[i] = strings.TrimSuffix(head[i], "\r")
	}
	return head, nil
}

func (l *lines) errorf(format string, args ...any) error { return l.errorAt(l.number, format, args...) }

func (l *lines) errorAt(line int, format string, args ...any) error {
	return &Error{File: l.name, Line: line, Err: fmt.Errorf(format, args...)}
}
