package host

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Inputs are texts or tokenized sentences, each with the reason, if any, why it could not be read.
type Inputs = iter.Seq2[*srl.Sentence, error]

// Records reads JSON Lines. A bad record is one error, and reading goes on.
func Records(in io.Reader, name string) Inputs {
	return func(yield func(*srl.Sentence, error) bool) {
		reader, _ := format.NewReader(in, name, format.Options{Format: format.JSONL.Name}) // the format exists
		for {
			s, err := reader.Read()
			if errors.Is(err, io.EOF) || errors.Is(err, format.ErrEmpty) || !yield(&s, err) {
				return
			}
		}
	}
}

// endsSentence matches the end of a line that surely ends a sentence: not "Mr." or "U.S.".
var endsSentence = regexp.MustCompile(`(?:[!?。]|(?:\pL{5}|(?:^|\s)\p{Ll}{2,4}|\d|[ )"”])\.)["')”’]*\s*$`)

// Passages cuts plain text into pieces that no sentence straddles: at blank
// lines, at lines that end a sentence, or with everyLine at each line.
func Passages(in io.Reader, name string, everyLine bool) Inputs {
	const longPassage, ending = 64 << 10, 24 // bytes
	return func(yield func(*srl.Sentence, error) bool) {
		decoded, err := format.Decode(in)
		if err != nil {
			yield(&srl.Sentence{}, &format.Error{File: name, Err: err})
			return
		}
		var passage strings.Builder
		lines, origin := bufio.NewReaderSize(decoded, MaxText/2), 0
		for number := 1; err == nil; number++ {
			var line []byte
			if line, err = lines.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull) {
				line, err, number = toEndOfWord(line, lines), nil, number-1
			}
			if err != nil && !errors.Is(err, io.EOF) || !utf8.Valid(line) {
				yield(&srl.Sentence{}, &format.Error{File: name, Line: max(number, 1), Err: unreadable(err)})
				return
			}
			passage.Write(line)
			if err != nil || everyLine || passage.Len() > longPassage || len(bytes.TrimSpace(line)) == 0 || endsSentence.Match(line[max(0, len(line)-ending):]) {
				text := passage.String()
				if strings.TrimSpace(text) != "" && !yield(&srl.Sentence{Text: text, Origin: origin}, nil) {
					return
				}
				origin += utf8.RuneCountInString(text)
				passage.Reset()
			}
		}
	}
}

// toEndOfWord extends a piece of a very long line to the end of a sentence, or failing that of a word.
func toEndOfWord(piece []byte, rest *bufio.Reader) []byte {
	const reach = 4096
	piece = bytes.Clone(piece)
	next, _ := rest.Peek(reach) // a fault comes again at the next read
	end := bytes.Index(next, []byte(". ")) + 1
	if end == 0 {
		end = max(bytes.IndexByte(next, ' '), 0)
	}
	for end < len(next) && !utf8.RuneStart(next[end]) {
		end++
	}
	piece = append(piece, next[:end]...)
	_, _ = rest.Discard(end) // those bytes are buffered
	return piece
}

func unreadable(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return errors.New("this line is not UTF-8; save the text as UTF-8")
	}
	return fmt.Errorf("%w; the text is cut short or damaged", err)
}
