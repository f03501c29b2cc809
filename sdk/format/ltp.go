package format

import (
	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// LTP is the result of LTP 4's pipeline as a JSON object. A frame is {index,
// predicate, arguments}, and an argument [label, text, start, end] with end inclusive.
var LTP = &Format{
	Name:    "ltp",
	Summary: "LTP 4's pipeline output as JSON",
	owns: func(record *fastjson.Value) bool {
		return record.Exists("srl") && record.Exists("cws") ||
			record.Exists("srl", "0", "predicate") || record.Exists("srl", "0", "0", "predicate")
	},
	decode: decodeLTP,
}

func decodeLTP(decoder *jsonDecoder, record *fastjson.Value) {
	tokens := "cws"
	if member(record, tokens) == nil && record.Exists("words") {
		tokens = "words" // given words, LTP does not repeat them, so users add their own
	}
	d, tags := decoder.document(record, tokens), tasks(record, "pos")
	for i := 0; i < d.count && d.err == nil; i++ {
		s := d.add()
		s.Words = d.texts(d.result(tokens, i), tokens)
		s.Length = len(s.Words)
		s.Tags = d.layer(tags, i, s.Length)
		s.Frames = elements(&d.jsonValues, d.result("srl", i), "srl", func(v *fastjson.Value) srl.Frame {
			return d.ltpFrame(v, s.Words, i+1)
		})
	}
}

func (d document) ltpFrame(frame *fastjson.Value, words []string, sentence int) srl.Frame {
	predicate := d.integer(d.required(frame, "index", "a frame (from a release of LTP that gives positions)"), "index")
	arguments := elements(&d.jsonValues, d.required(frame, "arguments", "a frame"), "arguments", func(v *fastjson.Value) srl.Argument {
		parts := d.array(v, "an argument")
		if len(parts) != 4 {
			d.failf("sentence %d: an argument must be [label, text, start, end], not %.40s", sentence, v)
			return srl.Argument{}
		}
		span := srl.Span{Start: d.integer(parts[2], "start"), End: d.integer(parts[3], "end") + 1}
		if !spells(words, span, d.text(parts[1], "an argument's text")) {
			d.failf("sentence %d: the tokens do not spell %.80s; start counts from 0, and end is inclusive", sentence, v)
		}
		return srl.Argument{Label: srl.Label(d.name(parts[0], "a label")), Span: span}
	})
	return srl.Frame{Predicate: predicate, Arguments: arguments}
}
