package format

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// headLines is how many lines recognition may look at.
const headLines = 500

// A sample is the fields of a file's first lines. The first line is not blank.
type sample [][]string

// sample returns the start of the input, and leaves it unread.
func (l *lines) sample() (sample, error) {
	if _, err := l.peek(); err != nil {
		return nil, err
	}
	for len(l.rest) < blockSize && strings.Count(l.rest, "\n") < headLines {
		if err := l.fill(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	lines := strings.SplitN(l.rest, "\n", headLines+1)
	if len(lines) > headLines || len(lines) > 1 && l.fault == nil {
		lines = lines[:len(lines)-1] // it is not a whole line
	}
	head := make(sample, len(lines))
	for i, line := range lines {
		head[i] = appendFields(nil, line)
	}
	return head, nil
}

// sentences divides the sample at blank lines.
func (head sample) sentences() []sample {
	var sentences []sample
	for len(head) > 0 {
		end := slices.IndexFunc(head, func(row []string) bool { return len(row) == 0 })
		if end < 0 {
			return append(sentences, head)
		} else if end > 0 {
			sentences = append(sentences, head[:end])
		}
		head = head[end+1:]
	}
	return sentences
}

// count returns how many rows have a cell in a column that passes a test.
func (head sample) count(column int, test func(cell string) bool) int {
	count := 0
	for _, row := range head {
		if column < len(row) && test(row[column]) {
			count++
		}
	}
	return count
}

// targetColumn returns the last column, up to the given one, that holds no
// arguments, or -1 if that does not look like targets. It forgives a few broken
// cells, so that a damaged file gets its parser's precise message.
func (head sample) targetColumn(last int, isArgument func(cell string) bool) int {
	column := last
	for column >= 0 && 2*head.count(column, isArgument) >= len(head) {
		column--
	}
	if column >= 0 && head.count(column, isDash) == 0 && last-column != len(head) {
		return -1
	}
	return column
}

func isDash(cell string) bool { return cell == "-" }

func isNumber(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// jsonStart is stricter than a first bracket, which may be the first word of a column format.
var jsonStart = regexp.MustCompile(`^[\[\s]*\{\s*"`)

// recognizeColumns returns the column format of the input, or nil if it is JSON.
func recognizeColumns(in *lines) (*Format, error) {
	head, err := in.sample()
	switch {
	case err != nil:
		return nil, err
	case len(head) == 1 && strings.Contains(strings.TrimSpace(in.rest), "\r"):
		return nil, in.abandon(1, "its lines end in a bare carriage return; save the file with LF or CRLF")
	case strings.Contains(in.rest[:min(len(in.rest), 4)], "\x00"):
		return nil, in.abandon(1, "%w", errNotUTF8)
	case jsonStart.MatchString(in.rest):
		return nil, nil
	}
	for _, f := range Formats {
		if len(head[0]) > 0 && f.recognizes != nil && f.recognizes(head) {
			return f, nil
		}
	}
	if in.rest[0] == '{' || in.rest[0] == '[' {
		return nil, nil
	}
	if isCoNLLU(head) {
		return nil, in.abandon(in.number+1, "this is CoNLL-U with no semantic roles at its start; if they come later, name the format with --from up1")
	}
	return nil, in.abandon(in.number+1, "this is no format that rolecall recognises; remove any title or header line, name the format with --from, or see docs/formats.md")
}
