// Package exchange is what the command and HTTP adapters share: how sentences
// are put to another program, and how its answers are matched to them.
package exchange

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// Describe describes a system that needs words and the named layers, and is
// sent whichever others there are.
func Describe(name string, needs []string) (plugin.Description, error) {
	d := plugin.Description{Name: name, Needs: srl.Words, Uses: srl.Syntax | srl.Targets | srl.Text | srl.Offsets}
	layers := srl.AllLayers.Names()
	for _, need := range needs {
		if !slices.Contains(d.Uses.Names(), need) && need != "words" {
			return d, fmt.Errorf("needs: unknown layer %q; choose from %v", need, d.Uses)
		}
		d.Needs |= 1 << slices.Index(layers, need)
	}
	return d, nil
}

// An Input appends a sentence in the form that a program reads.
type Input func(out []byte, s *srl.Sentence) ([]byte, error)

// NamedInput returns "text", "allennlp", or a format that can be written.
func NamedInput(name string) (Input, error) {
	switch name {
	case "text":
		return appendText, nil
	case "allennlp":
		return appendAllenNLP, nil
	case "jsonl":
		return appendJSONL, nil
	}
	f, err := format.Named(name)
	if err != nil || !f.Writable() {
		return nil, fmt.Errorf(`input: %q is not "text" or a format that rolecall writes`, name)
	}
	return f.Append, nil
}

// lineBreaks are all that Python's splitlines breaks at. Each becomes one
// space, so that character offsets still hold.
const lineBreaks = "\n\v\f\r\x1c\x1d\x1e\u0085\u2028\u2029"

func appendText(out []byte, s *srl.Sentence) ([]byte, error) {
	text, _ := s.Characters()
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune(lineBreaks, r) {
			return ' '
		}
		return r
	}, text)
	return append(append(out, text...), '\n'), nil
}

// appendAllenNLP writes what AllenNLP's SRL predictor reads.
func appendAllenNLP(out []byte, s *srl.Sentence) ([]byte, error) {
	text, _ := s.Characters()
	line, err := json.Marshal(map[string]string{"sentence": text})
	return append(append(out, line...), '\n'), err
}

// appendJSONL gives the sentence an id, by which Match can tell a misplaced answer.
func appendJSONL(out []byte, s *srl.Sentence) ([]byte, error) {
	s.ID = strconv.AppendInt(nil, int64(s.Index), 10)
	return format.JSONL.Append(out, s)
}

// All writes sentences one after another.
func (input Input) All(sentences []srl.Sentence) (out []byte, err error) {
	for i := 0; i < len(sentences) && err == nil; i++ {
		out, err = input(out, &sentences[i])
	}
	return out, err
}

// Match makes answers those of the sentences that [Input.All] wrote.
func Match(answers, sentences []srl.Sentence) error {
	if len(answers) != len(sentences) {
		return fmt.Errorf("it gave %d answers for %d sentences; answer each once, in order, with no frames if need be", len(answers), len(sentences))
	}
	for i := range answers {
		answer, asked := &answers[i], &sentences[i]
		if asked.ID != nil && answer.ID != nil && !bytes.Equal(bytes.Trim(answer.ID, `"`), asked.ID) {
			return fmt.Errorf("the answer with id %.40s came where id %s was due; answer in order, and keep each id or leave it out", answer.ID, asked.ID)
		}
		answer.Index, answer.ID = asked.Index, nil
	}
	return nil
}
