package format

import (
	"encoding/json"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// JSONL is rolecall's own format, one sentence on each line. It holds everything.
var JSONL = &Format{
	Name:       "jsonl",
	Summary:    "rolecall's JSON Lines",
	Extensions: []string{".jsonl", ".ndjson"},
	Holds:      srl.AllLayers,
	owns:       func(record *fastjson.Value) bool { return record.Exists("frames") },
	decode:     (*jsonDecoder).sentence,
	encode:     encodeJSONL,
	keeps:      allDetails,
}

// jsonlVersion is the version of a line that has no "version" key.
const jsonlVersion = 1

func (d *jsonDecoder) sentence(value *fastjson.Value) {
	s := d.add()
	counted := false
	d.members(value, "a sentence", func(key []byte, v *fastjson.Value) {
		switch string(key) {
		case "version":
			if version := d.integer(v, "version"); version > jsonlVersion {
				d.failf("format version %d is newer than this rolecall reads; upgrade it", version)
			}
		case "id":
			s.ID = d.id(v)
		case "length":
			s.Length, counted = d.integer(v, "length"), true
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
	case counted:
	case s.Words != nil:
		s.Length = len(s.Words)
	case s.Offsets != nil:
		s.Length = len(s.Offsets)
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

// id checks what it passes through, since the parser lets NaN and bad escapes by.
func (d *jsonDecoder) id(v *fastjson.Value) json.RawMessage {
	if v.Type() == fastjson.TypeString { // MarshalTo would quote it as Go does
		return textID(d.text(v, "id"))
	}
	id := v.MarshalTo(nil)
	if !json.Valid(id) {
		d.failf("the id %.40s is not valid JSON", id)
	}
	return id
}

func textID(text string) json.RawMessage {
	line, _ := appendJSON(nil, text) // any string can be written
	return line[:len(line)-1]
}

func (d *jsonDecoder) offset(v *fastjson.Value) srl.Span {
	pair := d.array(v, "an offset")
	if len(pair) != 2 {
		d.failf("an offset must be [start, end]")
		return srl.Span{}
	}
	return srl.Span{Start: d.integer(pair[0], "an offset"), End: d.integer(pair[1], "an offset")}
}

func (d *jsonDecoder) phrase(v *fastjson.Value) srl.Phrase {
	var a srl.Argument
	d.argument(v, &a)
	if a.Quote != nil || a.Label == "" {
		d.failf(`a phrase needs "label", "start" and "end"`)
	}
	return srl.Phrase{Type: string(a.Label), Span: a.Span}
}

func (d *jsonDecoder) frame(value *fastjson.Value, f *srl.Frame) {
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
		default: // A misnamed list of arguments would otherwise pass for a bare target.
			if v.Exists("0", "label") && !value.Exists("arguments") {
				d.failf(`a frame has %.40q but no "arguments"; rename it`, key)
			}
		}
	})
	if !placed {
		if f.Quote = d.quote(value, "predicate"); f.Quote == nil {
			d.failf(`a frame needs "predicate": a token's number, or its text`)
		}
	}
}

func (d *jsonDecoder) argument(value *fastjson.Value, a *srl.Argument) {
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
		if a.Quote = d.quote(value, "text"); a.Quote == nil {
			d.failf(`argument %.40q needs "start" and "end", "char_start" and "char_end", or "text"`, a.Label)
		}
	}
}

// quote returns nil if the value has neither text nor characters.
func (d *jsonDecoder) quote(value *fastjson.Value, textKey string) *srl.Quote {
	var quote srl.Quote
	d.members(value, "a quote", func(key []byte, v *fastjson.Value) {
		switch string(key) {
		case textKey:
			quote.Text = d.text(v, textKey)
		case "char_start":
			quote.Chars.Start = d.integer(v, "char_start")
		case "char_end":
			quote.Chars.End = d.integer(v, "char_end")
		}
	})
	if quote.Chars.Len() < 1 || member(value, "char_start") == nil {
		quote.Chars = srl.Span{}
	}
	if quote == (srl.Quote{}) {
		return nil
	}
	return &quote
}
