package format

import (
	"strings"

	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A document is what HanLP and LTP return: a key for each task, which holds its
// result for one sentence, or a list with its result for each of several.
type document struct {
	*jsonDecoder
	record *fastjson.Value
	single bool
	count  int
}

func (d *jsonDecoder) document(record *fastjson.Value, tokensKey string) document {
	tokens := d.array(d.required(record, tokensKey, "a document"), tokensKey)
	if len(tokens) > 0 && tokens[0].Type() == fastjson.TypeString {
		return document{d, record, true, 1}
	}
	return document{d, record, false, len(tokens)}
}

// result returns a task's result for a sentence.
func (d document) result(task string, sentence int) *fastjson.Value {
	all := d.required(d.record, task, "a document")
	if d.single {
		return all
	}
	results := d.array(all, task)
	if len(results) != d.count {
		d.failf("%q covers %d sentences, but there are %d", task, len(results), d.count)
		return all
	}
	return results[sentence]
}

// layer returns the first of some tasks that has a string for each token, or nil.
func (d document) layer(tasks []string, sentence, length int) []string {
	for _, task := range tasks {
		if layer := d.texts(d.result(task, sentence), task); len(layer) == length {
			return layer
		}
	}
	return nil
}

// tasks returns the keys of a task and of its variants, such as "pos/ctb".
func tasks(record *fastjson.Value, task string) []string {
	var keys []string
	record.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		if name, _, _ := strings.Cut(string(key), "/"); name == task && v.Type() == fastjson.TypeArray {
			keys = append(keys, string(key))
		}
	})
	return keys
}

// spells reports whether a span of the words is the text, spaces aside. Checking
// it catches offsets that count other tokens, or that end another way.
func spells(words []string, span srl.Span, text string) bool {
	if span.Start < 0 || span.Len() < 1 || span.End > len(words) {
		return false
	}
	rest := strings.ReplaceAll(text, " ", "")
	for _, word := range words[span.Start:span.End] {
		var ok bool
		if rest, ok = strings.CutPrefix(rest, strings.ReplaceAll(word, " ", "")); !ok {
			return false
		}
	}
	return rest == ""
}
