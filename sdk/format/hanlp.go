package format

import (
	"slices"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// HanLP is a HanLP 2.1 document. A frame is a list of [text, label, begin, end],
// in which the predicate is labelled PRED and end is exclusive.
var HanLP = &Format{
	Name:    "hanlp",
	Summary: "HanLP's JSON document",
	owns: func(record *fastjson.Value) bool {
		return tasks(record, "srl") != nil && tasks(record, "tok") != nil
	},
	decode: decodeHanLP,
}

func decodeHanLP(d *jsonDecoder, record *fastjson.Value) {
	tokenizations, roles := tasks(record, "tok"), tasks(record, "srl")
	if tokenizations == nil || roles == nil {
		d.failf(`a HanLP document needs "tok" and "srl"; save the whole result of both tasks`)
		return
	}
	// The roles count the fine tokens unless the user chose others, so those are tried first.
	if fine := slices.Index(tokenizations, "tok/fine"); fine > 0 {
		tokenizations[0], tokenizations[fine] = tokenizations[fine], tokenizations[0]
	}
	var first error
	for _, tokens := range tokenizations {
		d.sentences, d.err = d.sentences[:0], nil
		if d.document(record, tokens).hanLPSentences(tokens, roles[0]); d.err == nil {
			return
		} else if first == nil {
			first = d.err
		}
	}
	d.err = first
}

func (d document) hanLPSentences(tokens, roles string) {
	tags, lemmas := tasks(d.record, "pos"), tasks(d.record, "lem")
	for i := 0; i < d.count && d.err == nil; i++ {
		s := d.add()
		s.Words = d.texts(d.result(tokens, i), tokens)
		s.Length = len(s.Words)
		s.Tags, s.Lemmas = d.layer(tags, i, s.Length), d.layer(lemmas, i, s.Length)
		s.Frames = []srl.Frame{}
		for _, frame := range d.array(d.result(roles, i), roles) {
			if arguments := d.array(frame, "a frame"); len(arguments) > 0 {
				s.Frames = append(s.Frames, d.hanLPFrame(arguments, s.Words, i+1))
			}
		}
		s.Frames = inSentenceOrder(s.Frames)
	}
}

func (d document) hanLPFrame(arguments []*fastjson.Value, words []string, sentence int) srl.Frame {
	frame := srl.Frame{Predicate: -1}
	for _, v := range arguments {
		parts := d.array(v, "an argument")
		if len(parts) != 4 {
			d.failf("sentence %d: an argument must be [text, label, begin, end], not %.40s", sentence, v)
			break
		}
		argument := srl.Argument{
			Label: srl.Label(d.name(parts[1], "a label")),
			Span:  srl.Span{Start: d.integer(parts[2], "begin"), End: d.integer(parts[3], "end")},
		}
		if !spells(words, argument.Span, d.text(parts[0], "an argument's text")) {
			d.failf("sentence %d: the tokens do not spell %.80s; begin counts from 0, and end is exclusive", sentence, v)
		}
		if argument.Label == "PRED" {
			if argument.Label = srl.Verb; frame.Predicate < 0 {
				frame.Predicate = argument.Start
			}
		}
		frame.Arguments = append(frame.Arguments, argument)
	}
	if frame.Predicate < 0 {
		d.failf("sentence %d: a frame has no PRED; add it, or drop the frame", sentence)
	}
	return frame
}
