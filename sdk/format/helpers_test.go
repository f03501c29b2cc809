package format_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// sample returns two sentences in a format, the first of them with no predicate.
func sample(tb testing.TB, f *format.Format) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", f.Name+".txt"))
	must(tb, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func reader(tb testing.TB, in io.Reader, options format.Options) *format.Reader {
	tb.Helper()
	r, err := format.NewReader(in, "in", options)
	must(tb, err)
	return r
}

func read(tb testing.TB, text string, options format.Options) ([]srl.Sentence, error) {
	tb.Helper()
	return reader(tb, strings.NewReader(text), options).ReadAll()
}

func mustRead(tb testing.TB, text string, options format.Options) []srl.Sentence {
	tb.Helper()
	sentences, err := read(tb, text, options)
	must(tb, err)
	return sentences
}

func write(tb testing.TB, f *format.Format, sentences ...srl.Sentence) string {
	tb.Helper()
	var out strings.Builder
	w := f.NewWriter(&out)
	for i := range sentences {
		must(tb, w.Write(&sentences[i]))
	}
	return out.String()
}

// roles shows where a sentence's predicates and arguments are.
func roles(s *srl.Sentence) string {
	var shown []string
	for _, frame := range s.Frames {
		shown = append(shown, fmt.Sprintf("@%d", frame.Predicate))
		for _, a := range frame.Arguments {
			shown = append(shown, fmt.Sprintf("%s:%d-%d", a.Label, a.Start, a.End))
		}
	}
	return strings.Join(shown, " ")
}

func wantError(tb testing.TB, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.Errorf("got the error %v, want %q", err, want)
	}
}
