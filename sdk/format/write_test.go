package format_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func writable() []*format.Format {
	return slices.DeleteFunc(slices.Clone(format.Formats), func(f *format.Format) bool { return !f.Writable() })
}

func TestWriters(t *testing.T) {
	const line = `{"id":"<\u0006\"","words":["<It>","rose"],"tags":["PRP","VBD"],"tree":[{"label":"S","start":0,"end":2}],"frames":[{"predicate":1,"lemma":"rise","sense":"01","arguments":[{"label":"A1","start":0,"end":1,"prob":1.5e-7},{"label":"V","start":1,"end":2}]}]}` + "\n"
	s := mustRead(t, line, format.Options{})[0]
	wants := map[*format.Format]struct{ text, loses string }{
		format.JSONL:     {line, ""},
		format.Props:     {"-\t(A1*)\nrise\t(V*)\n\n", "words, tags, trees, id, senses, probabilities"},
		format.CoNLL2005: {"<It>\tPRP\t(S*\t-\t-\t-\t(A1*)\nrose\tVBD\t*)\t-\t01\trise\t(V*)\n\n", "id, probabilities"},
		format.CoNLL2012: {"#begin document (sentence/1); part 000\nsentence/1\t0\t0\t<It>\tPRP\t(S*\t-\t-\t-\t-\t-\t(A1*)\t-\nsentence/1\t0\t1\trose\tVBD\t*)\trise\t01\t-\t-\t-\t(V*)\t-\n\n#end document\n", "id, probabilities"},
		format.AllenNLP:  {`{"id":"<\u0006\"","verbs":[{"verb":"rose","description":"[A1: <It>] [V: rose]","tags":["B-A1","B-V"],"lemma":"rise","sense":"01"}],"words":["<It>","rose"]}` + "\n", "tags, trees, probabilities"},
	}
	for _, f := range writable() {
		if text, loses := write(t, f, s), strings.Join(f.Loses(&s), ", "); text != wants[f].text || loses != wants[f].loses {
			t.Errorf("%s loses %q, and writes\n%s", f.Name, loses, text)
		}
	}
}

func TestLoses(t *testing.T) {
	for line, want := range map[string]string{
		`{"id":1,"text":"a b","words":["a b"],"chunks":[]}`:                                                                         "chunks, text, id, white space inside words and labels, which sentences are not annotated",
		`{"words":["a"],"frames":[{"predicate":0,"arguments":[{"label":"V","start":0,"end":1,"scores":{"V":1},"systems":["x"]}]}]}`: "scores, system names",
	} {
		if got := strings.Join(format.CoNLL2005.Loses(&mustRead(t, line, format.Options{})[0]), ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWritersRefuse(t *testing.T) {
	const (
		crossing = `{"words":["a","b","c"],"frames":[{"predicate":0,"arguments":[{"label":"A0","start":0,"end":2},{"label":"A1","start":1,"end":3}]}]}`
		quoted   = `{"words":["a"],"frames":[{"predicate":"a"}]}`
	)
	for _, c := range []struct {
		f          *format.Format
		line, want string
	}{
		{format.Props, crossing, "A0 and A1 cross"},
		{format.AllenNLP, crossing, "A0 and A1 overlap"},
		{format.CoNLL2012, quoted, "no place among the tokens"},
		{format.AllenNLP, quoted, "no place among the tokens"},
		{format.Props, `{"text":"a"}`, "no tokens"},
		{format.CoNLL2005, `{"length":1}`, "sentence 1 has no words"},
		{format.CoNLL2012, `{"length":1}`, "sentence 1 has no words"},
		{format.AllenNLP, `{"length":1}`, "sentence 1 has no words"},
		{format.SENNA, quoted, "read but not written"},
	} {
		out, err := c.f.Append([]byte("kept"), &mustRead(t, c.line, format.Options{})[0])
		if wantError(t, err, c.want); string(out) != "kept" {
			t.Errorf("%s left %q", c.f.Name, out)
		}
	}
}

func TestForPath(t *testing.T) {
	for path, want := range map[string]*format.Format{"a.props": format.Props, "b/A.JSONL.gz": format.JSONL, "a.gold_conll": format.CoNLL2012, "a.txt": nil} {
		if got := format.ForPath(path); got != want {
			t.Errorf("%s: %v", path, got)
		}
	}
}

// held returns what a format should give back of a sentence: all that Loses does not name.
func held(f *format.Format, s srl.Sentence, back *srl.Sentence) srl.Sentence {
	lost := f.Loses(&s)
	s = s.Only(f.Holds)
	s.Frames = slices.Clone(s.Frames)
	for i := range s.Frames {
		frame := &s.Frames[i]
		if frame.Lemma == "" && i < len(back.Frames) { // a target column cannot be empty
			frame.Lemma = back.Frames[i].Lemma
		}
		if slices.Contains(lost, "senses") {
			frame.Sense = ""
		}
		if slices.Contains(lost, "probabilities") {
			frame.Arguments = slices.Clone(frame.Arguments)
			for j, a := range frame.Arguments {
				frame.Arguments[j] = srl.Argument{Label: a.Label, Span: a.Span}
			}
		}
	}
	return s
}

// roundTrip returns how many sentences the format had to refuse.
func roundTrip(t *testing.T, f *format.Format, sentences []srl.Sentence) (refused int) {
	t.Helper()
	var text []byte
	var written []srl.Sentence
	for _, s := range sentences {
		var err error
		if text, err = f.Append(text, &s); err == nil {
			s.Index = len(written)
			written = append(written, s)
		}
	}
	if written == nil {
		return len(sentences)
	}
	r := reader(t, strings.NewReader(string(text)), format.Options{})
	back, err := r.ReadAll()
	if err != nil || r.Format != f || len(back) != len(written) {
		t.Fatalf("%s: %d of %d sentences, %v", f.Name, len(back), len(written), err)
	}
	for i := range written {
		if want := held(f, written[i], &back[i]); !reflect.DeepEqual(back[i], want) {
			t.Fatalf("%s: got, then want:\n%s", f.Name, write(t, format.JSONL, back[i], want))
		}
	}
	return len(sentences) - len(written)
}

func TestRoundTrips(t *testing.T) {
	for _, from := range format.Formats {
		sentences := mustRead(t, sample(t, from), format.Options{})
		for _, to := range writable() {
			wordless := sentences[0].Words == nil && to != format.JSONL && to != format.Props
			if refused := roundTrip(t, to, sentences); (refused > 0) != wordless {
				t.Errorf("%s to %s refused %d", from.Name, to.Name, refused)
			}
		}
	}
}
