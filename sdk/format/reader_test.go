package format_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/rolecall-srl/rolecall/sdk/format"
)

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func variants(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	all := map[string]string{
		"CRLF": crlf, "BOM": "\ufeff" + text, "gzip": zipped(text),
		"UTF-16LE": utf16(unicode.LittleEndian, crlf), "UTF-16BE in gzip": zipped(utf16(unicode.BigEndian, text)),
		"blank lines":     "\n \n" + strings.NewReplacer("\n\n", "\n\t\n\n", "}\n", "}\n\n").Replace(text) + "\n\n",
		"no last newline": strings.TrimRight(text, "\n"),
		"trailing space":  strings.ReplaceAll(text, "\n", " \n"),
		"spaces":          strings.ReplaceAll(text, "\t", "  "),
	}
	if text[0] != '{' {
		all["tabs"] = regexp.MustCompile(" +").ReplaceAllString(text, "\t")
	}
	return all
}

func TestVariantsReadTheSame(t *testing.T) {
	for _, f := range format.Formats {
		want := mustRead(t, sample(t, f), format.Options{})
		for name, text := range variants(sample(t, f)) {
			for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got, err := reader(t, in, format.Options{}).ReadAll(); !reflect.DeepEqual(got, want) {
					t.Errorf("%s with %s: %v\n%s", f.Name, name, err, write(t, format.JSONL, got...))
				}
			}
		}
	}
}

func TestJSONLayouts(t *testing.T) {
	for _, f := range []*format.Format{format.JSONL, format.AllenNLP} {
		want := write(t, format.JSONL, mustRead(t, sample(t, f), format.Options{})...)
		first, second, _ := strings.Cut(sample(t, f), "\n")
		indent := func(text string) string {
			var out bytes.Buffer
			must(t, json.Indent(&out, []byte(text), "", "  "))
			return out.String()
		}
		list := "[" + first + "," + second + "]"
		for _, text := range []string{list, indent(list), indent(first) + indent(second), "[" + first + "]\n[" + second + "]", strings.Replace(first, ", ", ",\n ", 1) + second} {
			if got := write(t, format.JSONL, mustRead(t, text, format.Options{})...); got != want {
				t.Errorf("%s\nreads as %s", text, got)
			}
		}
	}
}

func TestListLongerThanALine(t *testing.T) {
	item := `{"length":1,"note":"}\"` + strings.Repeat("a", format.MaxLine/8) + `"}`
	if all := mustRead(t, "["+strings.Repeat(item+",", 8)+item+"]", format.Options{}); len(all) != 9 {
		t.Errorf("%d sentences", len(all))
	}
}

// outcomes reads to the end, and gives each sentence's index or each error's line.
func outcomes(r *format.Reader) string {
	var seen []string
	for len(seen) < 100 {
		var fault *format.Error
		switch s, err := r.Read(); {
		case errors.As(err, &fault):
			seen = append(seen, fmt.Sprint("line", fault.Line))
		case err != nil:
			return strings.Join(seen, " ")
		default:
			seen = append(seen, fmt.Sprint(s.Index))
		}
	}
	return "no end"
}

func TestOneBadRecordCostsOneRecord(t *testing.T) {
	const good = `{"text":"Go."}` + "\n"
	for _, bad := range []string{
		`{"text":`, `{`, `Go.`, `[1,2]`, `[INFO] {"a"}`, `null`, `{"text":1}`, `{"length":-1}`, "{\"text\":\"\xe9\"}",
		`{"text":"` + strings.Repeat("a", format.MaxLine+1<<17) + `"}`,
	} {
		r := reader(t, strings.NewReader(bad+"\n"+good+bad+"\n\n"+good+bad), format.Options{Format: "jsonl"})
		if got := outcomes(r); got != "line1 1 line3 3 line6" {
			t.Errorf("%.20s: %s", bad, got)
		}
	}
}

func TestOtherErrorsEndTheInput(t *testing.T) {
	for in, want := range map[string]string{"": "line0", "-\n\n- *)\n-\n\n-\n": "0 line4", "what\n": "line1", `[{"length":1},`: "0 line1"} {
		if got := outcomes(reader(t, strings.NewReader(in), format.Options{})); got != want {
			t.Errorf("%q: %s", in, got)
		}
	}
}

func TestCutGzipIsAlwaysAnError(t *testing.T) {
	for _, f := range []*format.Format{format.Props, format.JSONL, format.HanLP} {
		whole := zipped(sample(t, f))
		for end := range len(whole) {
			if _, err := read(t, whole[:end], format.Options{Format: f.Name}); err == nil {
				t.Errorf("%s cut at byte %d of %d reads", f.Name, end, len(whole))
			}
		}
	}
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }

func TestNamedFormatDoesNotReadAhead(t *testing.T) {
	for _, f := range format.Formats {
		stall := readFunc(func([]byte) (int, error) {
			t.Errorf("%s waits for more", f.Name)
			return 0, io.EOF
		})
		batch, err := reader(t, io.MultiReader(strings.NewReader(sample(t, f)), stall), format.Options{Format: f.Name}).ReadBatch(2)
		if len(batch) != 2 {
			t.Errorf("%s: %v", f.Name, err)
		}
	}
}

func release(tb testing.TB, files map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(tb, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	}
	return dir
}

func TestRelease(t *testing.T) {
	files := map[string]string{
		"words/02": "Hi\n\n", "words/03": "It\nrose\n\n", "words/03.gz": zipped("It\nrose\n\n"), "words/.hidden": "x",
		"props/all.gz": zipped("-\n\n- (A1*)\nrise (V*)\n"), "senses/all": "-\n\n-\n01\n", "ne/all": "*\n\n*\n*\n",
		"synt.upc/all":  "UH * *\n\nPRP (NP*) (S*\nVBD (VP*) *S)\n",
		"synt.cha/all":  "UH (S1*)\n\nPRP (S1*\nAUX *)\n",
		"synt.col2/all": "UH (X*)\n\nPRP (S*\nVBD *)\n",
	}
	for trees, root := range map[string]string{"": "S1", "synt.col2": "S"} {
		all, err := format.ReadFile(release(t, files), format.Options{Trees: trees})
		must(t, err)
		s := all[len(all)-1]
		if got := fmt.Sprint(s.Index, s.Words, s.Tags, s.Clauses, s.Tree, roles(&s), s.Frames[0].Sense); got != "1 [It rose] [PRP VBD] [{S {0 2}}] [{"+root+" {0 2}}]@1 A1:0-1 V:1-201" {
			t.Error(got)
		}
	}
	_, err := format.ReadFile(release(t, files), format.Options{Trees: "synt.mine"})
	wantError(t, err, "no parse layer")
	for want, files := range map[string]map[string]string{
		"not a CoNLL-2005 release": {"notes/a": ""},
		"ends after 1 sentences":   {"words/a": "a\n\nb\n", "props/a": "-\n"},
		"has 1 tokens here but 2":  {"words/a": "a\nb\n", "props/a": "-\n"},
		"the synt.upc layer has 3": {"synt.upc/a": "NN *\n"},
	} {
		_, err := format.ReadFile(release(t, files), format.Options{})
		wantError(t, err, want)
	}
}
