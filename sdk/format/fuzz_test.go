package format_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// drain checks that reading ends, that each error has a place, and that each
// sentence comes back from whatever format agrees to write it.
func drain(t *testing.T, text string, options format.Options) {
	r, err := format.NewReader(strings.NewReader(text), "in", options)
	if err != nil {
		return
	}
	for faults := 0; faults <= 1000*len(text)+1; { // the text may be compressed
		var fault *format.Error
		switch s, err := r.Read(); {
		case errors.As(err, &fault):
			faults++
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			t.Fatalf("an error with no place: %v", err)
		default:
			rewrite(t, &s)
		}
	}
	t.Fatal("the errors never end")
}

func rewrite(t *testing.T, s *srl.Sentence) {
	count := func(s *srl.Sentence) (arguments int) {
		for _, frame := range s.Frames {
			arguments += len(frame.Arguments)
		}
		return arguments
	}
	for _, f := range writable() {
		text, err := f.Append(nil, s)
		if err != nil && f != format.JSONL {
			continue
		}
		must(t, err)
		options := format.Options{Format: f.Name}
		if f == format.CoNLL2005 { // unnamed columns must also look like what they are
			options.Columns = []string{"word", "pos", "tree", "entity", "sense", "target"}
		}
		back, err := read(t, string(text), options)
		if err != nil || len(back) != 1 || back[0].Length != s.Length || len(back[0].Frames) != len(s.Frames) || count(&back[0]) != count(s) {
			t.Fatalf("%s does not read back (%v):\n%s", f.Name, err, text)
		}
	}
}

func fuzzFormat(f *testing.F, target *format.Format, seeds ...string) {
	for _, seed := range append(seeds, sample(f, target)) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { drain(t, text, format.Options{Format: target.Name}) })
}

func FuzzProps(f *testing.F)     { fuzzFormat(f, format.Props) }
func FuzzCoNLL2009(f *testing.F) { fuzzFormat(f, format.CoNLL2009) }
func FuzzCoNLL2012(f *testing.F) { fuzzFormat(f, format.CoNLL2012, "d 0 0 Go VB (TOP*) go go.02 (V*)") }
func FuzzSENNA(f *testing.F)     { fuzzFormat(f, format.SENNA, "Go 0 2 Go S-V") }
func FuzzUP1(f *testing.F)       { fuzzFormat(f, format.UP1, "1 Go _ X _ _ 0 root Y go.01 A1|V") }
func FuzzUP2(f *testing.F)       { fuzzFormat(f, format.UP2, "1 go.01 A1:1 _") }
func FuzzHanLP(f *testing.F) {
	fuzzFormat(f, format.HanLP, `{"tok":["a"],"pos":["V"],"srl":[[["a","PRED",0,1]]]}`)
}
func FuzzLTP(f *testing.F) {
	fuzzFormat(f, format.LTP, `{"cws":["a"],"srl":[{"index":0,"arguments":[["A0","a",0,0]]}]}`)
}

func FuzzAllenNLP(f *testing.F) {
	fuzzFormat(f, format.AllenNLP, `[{"words":["a"],"nominals":[{"nominal":"a","predicate_index":[0],"tags":["O"]}]}]`)
}

func FuzzJSONL(f *testing.F) {
	fuzzFormat(f, format.JSONL, "{\n \"frames\":[{\"predicate\":\"a\",\"arguments\":[{\"label\":\"V\",\"char_start\":0,\"char_end\":1}]}]}")
}

func FuzzCoNLL2005(f *testing.F) {
	f.Add(sample(f, format.CoNLL2005), "")
	f.Add("Go * VB (VP*) (S*) (S*) 01 go (V*)", "")
	f.Add("01 go Go (V*)", "sense target word")
	f.Fuzz(func(t *testing.T, text, columns string) {
		drain(t, text, format.Options{Format: "conll2005", Columns: strings.Fields(columns)})
	})
}

func FuzzRecognize(f *testing.F) {
	for _, target := range format.Formats {
		f.Add(sample(f, target))
	}
	for _, name := range []string{"gzip", "UTF-16LE"} {
		f.Add(variants(sample(f, format.Props))[name])
	}
	f.Fuzz(func(t *testing.T, text string) { drain(t, text, format.Options{}) })
}

func FuzzRelease(f *testing.F) {
	f.Add("Go\n", "VB (VP*) (S*S)\n", "VB (S1*)\n", "go (V*)\n", "01\n")
	f.Fuzz(func(t *testing.T, words, partial, trees, props, senses string) {
		dir := release(t, map[string]string{"words/a": words, "synt.upc/a": partial, "synt.cha/a": trees, "props/a": props, "senses/a": senses})
		all, _ := format.ReadFile(dir, format.Options{})
		for i := range all {
			rewrite(t, &all[i])
		}
	})
}
