package format

import (
	"fmt"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// JSONL is rolecall's own format, one sentence on each line. It holds everything.
var JSONL = &Format{
	Name:       "jsonl",
	Summary:    "rolecall's JSON Lines",
	Extensions: []string{".jsonl", ".ndjson"},
	Holds:      srl.AllLayers,
	recognizes: func(head []string) bool { return strings.HasPrefix(strings.TrimSpace(head[0]), "{") },
	parser:     parseJSONL,
	encode:     encodeJSONL,
}

// jsonlVersion is the version of a line that has no "version" key.
const jsonlVersion = 1

func parseJSONL(in *lines, _ Options) parseFunc {
	var d jsonlDecoder
	return func(s *srl.Sentence) error {
		line, err := in.nextFilled()
		if err != nil {
			return err
		}
		value, err := d.parser.Parse(line)
		if err != nil {
			return in.errorf("this is not a whole JSON object (%.80v); put one sentence on each line, and check that the file is not cut short", err)
		}
		if d.sentence(value, s); d.err != nil {
			defer func() { d.err = nil }() // the next line may be fine
			return in.errorf("%w", d.err)
		}
		return nil
	}
}

type jsonlDecoder struct {
	jsonValues
	parser    fastjson.Parser
	frames    srl.Arena[srl.Frame]
	arguments srl.Arena[srl.Argument]
	probs     srl.Arena[float64]
}

func (d *jsonlDecoder) sentence(value *fastjson.Value, s *srl.Sentence) {
	length := -1
	d.members(value, "a sentence", func(key []byte, v *fastjson.Value) {
		switch string(key) {
		case "version":
			if version := d.integer(v, "version"); version > jsonlVersion {
				d.failf("format version %d is newer than this rolecall reads; upgrade it", version)
			}
		case "id":
			s.ID = v.MarshalTo(nil)
		case "length":
			length = d.integer(v, "length")
		case "text":
			s.Text = d.text(v, "text")
		case "text_offset":
			s.Origin = d.integer(v, "text_offset")
		case "offsets":
			s.Offsets = elements(&d.jsonValues, v, "offsets", d.offset)
		case "words":
			s.Words = d.texts(v, "words")
		case "tags":
			s.Tags = d.texts(v, "tags")
		case "lemmas":
			s.Lemmas = d.texts(v, "lemmas")
		case "chunks":
			s.Chunks = elements(&d.jsonValues, v, "chunks", d.phrase)
		case "clauses":
			s.Clauses = elements(&d.jsonValues, v, "clauses", d.phrase)
		case "entities":
			s.Entities = elements(&d.jsonValues, v, "entities", d.phrase)
		case "tree":
			s.Tree = elements(&d.jsonValues, v, "tree", d.phrase)
		case "frames":
			frames := d.array(v, "frames")
			s.Frames, s.TargetsOnly = d.frames.Make(len(frames)), len(frames) > 0
			for i := range frames {
				d.frame(frames[i], &s.Frames[i])
				s.TargetsOnly = s.TargetsOnly && s.Frames[i].Arguments == nil
			}
		}
	})
	switch {
	case length >= 0:
		s.Length = length
	case s.Words != nil:
		s.Length = len(s.Words)
	case s.Text == "" && !value.Exists("text") && !quotesOnly(s.Frames):
		d.failf(`a sentence needs "words", "length" or "text"`)
	}
}

// quotesOnly reports whether frames are there and need no tokens, as when a language model answers.
func quotesOnly(frames []srl.Frame) bool {
	for _, frame := range frames {
		if frame.Quote == nil {
			return false
		}
	}
	return frames != nil
}

func (d *jsonlDecoder) offset(v *fastjson.Value) srl.Span {
	pair := d.array(v, "an offset")
	if len(pair) != 2 {
		d.failf("an offset must be [start, end]")
		return srl.Span{}
	}
	return srl.Span{Start: d.integer(pair[0], "an offset"), End: d.integer(pair[1], "an offset")}
}

func (d *jsonlDecoder) phrase(v *fastjson.Value) srl.Phrase {
	var a srl.Argument
	d.argument(v, &a)
	return srl.Phrase{Type: string(a.Label), Span: a.Span}
}

func (d *jsonlDecoder) frame(value *fastjson.Value, f *srl.Frame) {
	placed := false
	d.members(value, "a frame", func(key []byte, v *fastjson.Value) {
		switch string(key) {
		case "predicate":
			if placed = v.Type() != fastjson.TypeString; placed {
				f.Predicate = d.integer(v, "predicate")
			}
		case "lemma":
			f.Lemma = d.name(v, "lemma")
		case "sense":
			f.Sense = d.name(v, "sense")
		case "arguments":
			arguments := d.array(v, "arguments")
			f.Arguments = d.arguments.Make(len(arguments))
			for i := range arguments {
				d.argument(arguments[i], &f.Arguments[i])
			}
		}
	})
	if !placed {
		f.Quote = d.quote(value, "predicate", `a frame needs "predicate": a token's number, or its text`)
	}
}

func (d *jsonlDecoder) argument(value *fastjson.Value, a *srl.Argument) {
	bounds := 0
	d.members(value, "an argument", func(key []byte, v *fastjson.Value) {
		switch string(key) {
		case "label":
			a.Label = srl.Label(d.name(v, "label"))
		case "start":
			a.Start, bounds = d.integer(v, "start"), bounds|1
		case "end":
			a.End, bounds = d.integer(v, "end"), bounds|2
		case "prob":
			a.Prob = d.probs.New(d.number(v, "prob"))
		case "scores":
			a.Scores = map[srl.Label]float64{}
			d.members(v, "scores", func(label []byte, v *fastjson.Value) {
				a.Scores[srl.Label(label)] = d.number(v, "a score")
			})
		case "systems":
			a.Systems = d.texts(v, "systems")
		}
	})
	if bounds != 1|2 {
		a.Span = srl.Span{}
		a.Quote = d.quote(value, "text", fmt.Sprintf(`argument %q needs "start" and "end", "char_start" and "char_end", or "text"`, a.Label))
	}
}

func (d *jsonlDecoder) quote(value *fastjson.Value, textKey, missing string) *srl.Quote {
	quote := &srl.Quote{
		Text:  string(value.GetStringBytes(textKey)),
		Chars: srl.Span{Start: value.GetInt("char_start"), End: value.GetInt("char_end")},
	}
	if quote.Text == "" && quote.Chars.Len() < 1 {
		d.failf("%s", missing)
	}
	return quote
}
