package format_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func realText(tb testing.TB, path string) []byte {
	tb.Helper()
	file, err := os.Open(shareddata.Path(tb, path))
	must(tb, err)
	defer file.Close()
	plain, err := format.Decode(file)
	must(tb, err)
	text, err := io.ReadAll(plain)
	must(tb, err)
	return text
}

// The counts were taken from the files with awk and grep.
func TestRealFiles(t *testing.T) {
	for path, want := range map[string]struct {
		format                       *format.Format
		sentences, frames, arguments int
	}{
		"formats/allennlp-bert.jsonl":               {format.AllenNLP, 200, 200, 800},
		"formats/allennlp-bilstm.jsonl":             {format.AllenNLP, 200, 200, 796},
		"formats/conll09-gold.txt":                  {format.CoNLL2009, 60, 229, 490},
		"formats/conll09-predicted.txt":             {format.CoNLL2009, 60, 229, 406},
		"formats/up1-english.conllu":                {format.UP1, 60, 266, 803},
		"formats/up2-japanese.conllup":              {format.UP2, 60, 59, 84},
		"formats/senna.txt":                         {format.SENNA, 1, 5, 13},
		"formats/hanlp.json":                        {format.HanLP, 2, 4, 14},
		"conll05/test.brown":                        {format.Props, 426, 804, 3005},
		"conll05/outputs/graph-a.test.wsj.props.gz": {format.Props, 2416, 5422, 17099},
		"ewt/dev.gold_conll.gz":                     {format.CoNLL2012, 1974, 4977, 14577},
		"ewt/outputs/dep-svm.dev.jsonl.gz":          {format.JSONL, 1974, 4977, 12695},
	} {
		t.Run(path, func(t *testing.T) {
			r, err := format.Open(shareddata.Path(t, path), format.Options{})
			must(t, err)
			all, err := r.ReadAll()
			must(t, errors.Join(err, r.Close()))
			frames, arguments := 0, 0
			for _, s := range all {
				for _, frame := range s.Frames {
					frames, arguments = frames+1, arguments+len(frame.Arguments)
				}
			}
			if r.Format != want.format || len(all) != want.sentences || frames != want.frames || arguments != want.arguments {
				t.Errorf("%s: %d sentences, %d frames, %d arguments", r.Format.Name, len(all), frames, arguments)
			}
			for _, f := range writable() {
				if refused := roundTrip(t, f, all); refused > 0 && (all[0].Words != nil || f == format.JSONL) {
					t.Errorf("%s refused %d sentences", f.Name, refused)
				}
			}
		})
	}
}

func TestThreeFormsOfOneCorpusAgree(t *testing.T) {
	var forms []string
	for _, ending := range []string{"gold_conll", "jsonl", "props"} {
		all := mustRead(t, string(realText(t, "ewt/test."+ending+".gz")), format.Options{})
		forms = append(forms, write(t, format.Props, all...))
	}
	if forms[0] != forms[1] || forms[0] != forms[2] {
		t.Error("they differ")
	}
}

func TestAllenNLPIsWrittenAsAllenNLPWroteIt(t *testing.T) {
	for line := range strings.Lines(string(realText(t, "formats/allennlp-bilstm.jsonl"))) {
		written := write(t, format.AllenNLP, mustRead(t, line, format.Options{})...)
		var got, want any
		must(t, errors.Join(json.Unmarshal([]byte(line), &want), json.Unmarshal([]byte(written), &got)))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s became %s", line, written)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, path := range map[string]string{
		"props": "conll05/test.wsj/props/test.wsj.props.gz", "jsonl": "ewt/outputs/lstm-dep.test.jsonl.gz", "conll2012": "ewt/test.gold_conll.gz",
	} {
		b.Run(name, func(b *testing.B) {
			text := realText(b, path)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				r := reader(b, bytes.NewReader(text), format.Options{})
				var s srl.Sentence
				err := r.ReadInto(&s)
				for err == nil {
					err = r.ReadInto(&s)
				}
				if !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	all := mustRead(b, string(realText(b, "ewt/outputs/lstm-dep.test.jsonl.gz")), format.Options{})
	for _, f := range []*format.Format{format.Props, format.JSONL} {
		b.Run(f.Name, func(b *testing.B) {
			b.SetBytes(int64(len(write(b, f, all...))))
			w := f.NewWriter(io.Discard)
			for b.Loop() {
				for i := range all {
					if err := w.Write(&all[i]); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
