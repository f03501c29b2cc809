package cli

import (
	"fmt"
	"strings"

	"github.com/rolecall-srl/rolecall/host/table"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// ANSI styles.
const (
	bold    = "1"
	faint   = "2"
	adjunct = "35"
)

var coreStyles = map[srl.Label]string{"A0": "32", "A1": "36"}

func styleOf(role *srl.Role) string {
	if role.Adjunct {
		return adjunct
	} else if style, ok := coreStyles[role.Name]; ok {
		return style
	}
	return "33"
}

func oneLine(text []rune) string { return strings.Join(strings.Fields(string(text)), " ") }

// appendReadable writes a sentence and its frames for a person.
func appendReadable(out []byte, s *srl.Sentence, colour bool) []byte {
	paint := func(style, text string) string {
		if colour {
			return "\x1b[" + style + "m" + text + "\x1b[0m"
		}
		return text
	}
	text, offsets := s.Characters()
	characters := []rune(table.Printable(text))
	quote := func(span srl.Span) string {
		return oneLine(characters[offsets[span.Start].Start:offsets[span.End-1].End])
	}
	out = fmt.Appendln(out, oneLine(characters))
	for i := range s.Frames {
		frame := &s.Frames[i]
		out = fmt.Appendln(out, " ", paint(bold, quote(srl.Span{Start: frame.Predicate, End: frame.Predicate + 1})), paint(faint, "("+table.Printable(frame.Lemma)+")"))
		for _, argument := range frame.Arguments {
			if argument.Prob != nil { // V has none
				out = fmt.Appendln(out, "   ", paint(styleOf(argument.Label.Role()), fmt.Sprintf("%-9s", argument.Label)), paint(faint, fmt.Sprintf("%.2f ", *argument.Prob)), quote(argument.Span))
			}
		}
	}
	return append(out, '\n')
}
