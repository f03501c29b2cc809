package syntax_test

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/internal/shareddata"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// treebank reads a split of the English Web Treebank, with its trees and frames.
func treebank(tb testing.TB, split string) []srl.Sentence {
	tb.Helper()
	sentences, err := format.ReadFile(shareddata.Path(tb, "ewt", split+".gold_conll.gz"), format.Options{})
	must(tb, err)
	return sentences
}

// documents reads a split from Universal Dependencies, which has the raw text and the lemmas.
func documents(tb testing.TB, split string) [][]srl.Sentence {
	tb.Helper()
	listed := map[string]bool{}
	unpack(tb, "propbank-release", func(name string) bool { return name == "ewt."+split+".txt" }, func(list string) {
		for name := range strings.FieldsSeq(list) {
			listed[strings.TrimSuffix(path.Base(name), ".conllu")+".conllu"] = true
		}
	})
	var all [][]srl.Sentence
	unpack(tb, "UD_English-EWT", func(name string) bool { return listed[name] }, func(file string) {
		var document []srl.Sentence
		for line := range strings.Lines(file) {
			fields := strings.Split(line, "\t")
			if text, found := strings.CutPrefix(line, "# text = "); found {
				document = append(document, srl.Sentence{Text: strings.TrimSpace(text)})
			} else if len(fields) == 10 && !strings.ContainsAny(fields[0], ".-") {
				s := &document[len(document)-1]
				s.Words, s.Lemmas, s.Length = append(s.Words, fields[1]), append(s.Lemmas, fields[2]), s.Length+1
			}
		}
		all = append(all, slices.Clip(document))
	})
	return all
}

func unpack(tb testing.TB, archive string, wanted func(name string) bool, use func(content string)) {
	tb.Helper()
	file, err := os.Open(shareddata.Path(tb, "upstream", archive+".tar.gz"))
	must(tb, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(tb, err)
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return
		}
		must(tb, err)
		if wanted(path.Base(header.Name)) {
			content, err := io.ReadAll(files)
			must(tb, err)
			use(string(content))
		}
	}
}
