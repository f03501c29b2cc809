package format

import (
	"bytes"
	"encoding/json"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

type jsonSentence struct {
	ID       json.RawMessage `json:"id,omitzero"`
	Text     string          `json:"text,omitzero"`
	Origin   int             `json:"text_offset,omitzero"`
	Words    []string        `json:"words,omitzero"`
	Length   *int            `json:"length,omitzero"`
	Offsets  [][2]int        `json:"offsets,omitzero"`
	Tags     []string        `json:"tags,omitzero"`
	Lemmas   []string        `json:"lemmas,omitzero"`
	Chunks   []jsonSpan      `json:"chunks,omitzero"`
	Clauses  []jsonSpan      `json:"clauses,omitzero"`
	Entities []jsonSpan      `json:"entities,omitzero"`
	Tree     []jsonSpan      `json:"tree,omitzero"`
	Frames   []jsonFrame     `json:"frames,omitzero"`
}

type jsonFrame struct {
	Predicate any    `json:"predicate"`
	Lemma     string `json:"lemma,omitzero"`
	Sense     string `json:"sense,omitzero"`
	jsonCharacters
	Arguments []jsonSpan `json:"arguments,omitzero"`
}

// A jsonSpan is an argument or a phrase.
type jsonSpan struct {
	Label   srl.Label             `json:"label"`
	Start   *int                  `json:"start,omitzero"`
	End     *int                  `json:"end,omitzero"`
	Prob    *float64              `json:"prob,omitzero"`
	Scores  map[srl.Label]float64 `json:"scores,omitempty"`
	Systems []string              `json:"systems,omitzero"`
	Text    string                `json:"text,omitzero"`
	jsonCharacters
}

type jsonCharacters struct {
	CharStart *int `json:"char_start,omitzero"`
	CharEnd   *int `json:"char_end,omitzero"`
}

func characters(span *srl.Span) jsonCharacters {
	if span.Len() < 1 {
		return jsonCharacters{}
	}
	return jsonCharacters{&span.Start, &span.End}
}

func encodeJSONL(out []byte, s *srl.Sentence) ([]byte, error) {
	line := jsonSentence{
		ID: s.ID, Text: s.Text, Origin: s.Origin, Words: s.Words, Tags: s.Tags, Lemmas: s.Lemmas,
		Offsets: convert(s.Offsets, func(o *srl.Span) [2]int { return [2]int{o.Start, o.End} }),
		Chunks:  convert(s.Chunks, jsonPhrase), Clauses: convert(s.Clauses, jsonPhrase),
		Entities: convert(s.Entities, jsonPhrase), Tree: convert(s.Tree, jsonPhrase),
	}
	if s.Words == nil {
		line.Length = &s.Length
	}
	var text []rune
	if s.Offsets != nil {
		text = []rune(s.Text)
	}
	line.Frames = convert(s.Frames, func(f *srl.Frame) jsonFrame {
		frame := jsonFrame{Predicate: f.Predicate, Lemma: f.Lemma, Sense: f.Sense}
		if f.Quote != nil {
			frame.Predicate, frame.jsonCharacters = f.Quote.Text, characters(&f.Quote.Chars)
		}
		if !s.TargetsOnly {
			frame.Arguments = make([]jsonSpan, len(f.Arguments))
			for i := range f.Arguments {
				frame.Arguments[i] = jsonArgument(&f.Arguments[i], text, s.Offsets)
			}
		}
		return frame
	})
	return appendJSON(out, &line)
}

func jsonPhrase(p *srl.Phrase) jsonSpan {
	return jsonSpan{Label: srl.Label(p.Type), Start: &p.Start, End: &p.End}
}

func jsonArgument(a *srl.Argument, text []rune, offsets []srl.Span) jsonSpan {
	argument := jsonSpan{Label: a.Label, Prob: a.Prob, Scores: a.Scores, Systems: a.Systems}
	if a.Quote != nil {
		argument.Text, argument.jsonCharacters = a.Quote.Text, characters(&a.Quote.Chars)
		return argument
	}
	argument.Start, argument.End = &a.Start, &a.End
	if offsets != nil {
		chars := &srl.Span{Start: offsets[a.Start].Start, End: offsets[a.End-1].End}
		argument.Text, argument.jsonCharacters = string(text[chars.Start:chars.End]), characters(chars)
	}
	return argument
}

// convert maps a slice, and keeps nil apart from empty.
func convert[From, To any](from []From, to func(*From) To) []To {
	if from == nil {
		return nil
	}
	converted := make([]To, len(from))
	for i := range from {
		converted[i] = to(&from[i])
	}
	return converted
}

// appendJSON appends a value and a newline.
func appendJSON(out []byte, value any) ([]byte, error) {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return buffer.Bytes(), err
}
