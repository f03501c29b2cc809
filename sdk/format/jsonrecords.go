package format

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fastjson"
)

// jsonRecords reads JSON objects one at a time: one on each line, indented over
// several lines, or in lists of any length. The first record says which.
type jsonRecords struct {
	in     *lines
	parser fastjson.Parser

	started  bool
	indented bool
	listed   bool
	listLine int // where the open list began, or 0
}

// next returns an object that lasts until the following call, or io.EOF.
func (r *jsonRecords) next() (*fastjson.Value, error) {
	first := !r.started
	r.started = true
	for {
		c, err := r.in.peek()
		if err != nil {
			return nil, r.closeList(err)
		}
		r.in.sentenceLine = r.in.number + 1
		switch inList := r.listLine > 0; {
		case inList && c == ',':
		case inList && c == ']':
			r.listLine = 0
		case c == '{' && (inList || r.indented):
			return r.object()
		case inList:
			return nil, r.notAnObject()
		case c == '[' && (first || r.listed):
			r.listLine = r.in.sentenceLine
		default:
			return r.line(first)
		}
		r.listed = r.listed || c == ']'
		r.in.rest = r.in.rest[1:]
	}
}

// closeList turns the end of the input into an error if a list is open.
func (r *jsonRecords) closeList(err error) error {
	if r.listLine > 0 && errors.Is(err, io.EOF) {
		err = r.in.errorAt(r.listLine, "the list that starts here is never closed; the file is cut short")
	}
	r.listLine = 0
	return err
}

// notAnObject refuses a list of something else. If it began on this line, that may be all there is of it.
func (r *jsonRecords) notAnObject() error {
	if r.listLine == r.in.sentenceLine {
		_, _ = r.in.next() // the line is refused whatever else is wrong with it
	} else {
		r.in.stop()
	}
	r.listLine = 0
	return r.in.errorAt(r.in.sentenceLine, "each item of the list must be a JSON object with a sentence's words; from HanLP or LTP, save the whole result and not only its srl")
}

func (r *jsonRecords) line(first bool) (*fastjson.Value, error) {
	line, err := r.in.next()
	if err != nil {
		return nil, err
	}
	value, err := r.parser.Parse(line)
	if err == nil {
		return value, nil
	}
	if first && r.continues(line) {
		r.indented = true
		r.in.rest, r.in.number = line+"\n"+r.in.rest, r.in.number-1
		return r.object()
	}
	return nil, r.malformed(line, err)
}

// continues reports whether a line starts an indented object, rather than being a broken record.
func (r *jsonRecords) continues(line string) bool {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "{") || !strings.ContainsAny(line[len(line)-1:], "{[,:") {
		return false
	}
	return (r.in.rest != "" || r.in.fill() == nil) && strings.ContainsAny(r.in.rest[:1], " \t\"\r\n")
}

func (r *jsonRecords) malformed(text string, err error) error {
	advice := "put one sentence on each line, and check that the file is not cut short"
	if strings.HasPrefix(text, "{'") {
		advice = "it looks like Python's print, so write it with json.dumps"
	}
	// The parser says "cannot parse" once for each level, then what is wrong and where.
	reason := err.Error()
	for strings.HasPrefix(reason, "cannot parse") && strings.Contains(reason, ": ") {
		_, reason, _ = strings.Cut(reason, ": ")
	}
	return r.in.errorAt(r.in.sentenceLine, "this is not a whole JSON object (%.100s); %s", reason, advice)
}

// object reads up to the brace that closes the one at hand.
func (r *jsonRecords) object() (*fastjson.Value, error) {
	var text strings.Builder
	var braces braceCounter
	for closed := false; !closed; {
		if r.in.rest == "" {
			if err := r.in.fill(); err != nil {
				if r.listLine = 0; errors.Is(err, io.EOF) {
					err = r.in.errorAt(r.in.sentenceLine, "the object that starts here is never closed; the file is cut short")
				}
				return nil, err
			}
		}
		var n int
		n, closed = braces.scan(r.in.rest)
		text.WriteString(r.in.rest[:n])
		r.in.number += strings.Count(r.in.rest[:n], "\n")
		if r.in.rest = r.in.rest[n:]; text.Len() > MaxLine {
			r.listLine = 0
			return nil, r.in.abandon(r.in.sentenceLine, "the object that starts here is over the limit of %d MiB; write several smaller ones", MaxLine>>20)
		}
	}
	if !utf8.ValidString(text.String()) {
		return nil, r.in.errorAt(r.in.sentenceLine, "%w", errNotUTF8)
	}
	value, err := r.parser.Parse(text.String())
	if err != nil {
		return nil, r.malformed(text.String(), err)
	}
	return value, nil
}

// A braceCounter finds the end of an object in text that comes a block at a time.
type braceCounter struct {
	depth           int
	quoted, escaped bool
}

func (b *braceCounter) scan(block string) (length int, closed bool) {
	for i := range len(block) {
		switch c := block[i]; {
		case b.escaped:
			b.escaped = false
		case c == '"':
			b.quoted = !b.quoted
		case b.quoted:
			b.escaped = c == '\\'
		case c == '{':
			b.depth++
		case c == '}':
			if b.depth--; b.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(block), false
}
