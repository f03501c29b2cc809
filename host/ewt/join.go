package ewt

import (
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/format"
)

// wordColumn is where a skeleton has [WORD].
const wordColumn = 3

// A joiner puts words into PropBank's skeletons. It hashes what it takes from
// each source, so that a wrong checkout is known without git, whatever its line endings.
type joiner struct {
	propbankDir, udDir   string
	annotation, words    hash.Hash
	unannotated, dropped int
}

// split returns the .gold_conll text of the documents that a split lists.
func (j *joiner) split(name string) ([]byte, error) {
	list, err := os.ReadFile(filepath.Join(j.propbankDir, "docs", "evaluation", "ewt."+name+".txt"))
	if err != nil {
		return nil, PropBank.wrongCheckout(j.propbankDir, err)
	}
	var columns []byte
	for document := range strings.FieldsSeq(string(list)) {
		// Only the dev list has the ending.
		if columns, err = j.appendDocument(columns, strings.TrimSuffix(document, ".conllu")); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// appendDocument takes a name such as "weblog/00/x.xml". UD keeps that as "weblog/x.xml.conllu".
func (j *joiner) appendDocument(columns []byte, document string) ([]byte, error) {
	skeleton, err := os.ReadFile(filepath.Join(j.propbankDir, "data", "google", "ewt", document+".gold_skel"))
	if errors.Is(err, fs.ErrNotExist) {
		j.unannotated++
		return columns, nil
	} else if err != nil {
		return nil, err
	}
	genre, _, _ := strings.Cut(document, "/")
	source := filepath.Join(j.udDir, "not-to-release", "sources", genre, path.Base(document)+".conllu")
	sentences, err := format.ReadFile(source, format.Options{Format: format.UP1.Name}) // which extends CoNLL-U
	if err != nil {
		return nil, UD.wrongCheckout(j.udDir, err)
	}
	for i, rows := range skeletonSentences(string(skeleton)) {
		var words []string
		if i < len(sentences) {
			words = sentences[i].Words
		}
		_, _ = fmt.Fprintln(j.annotation, rows) // a hash takes any write
		_, _ = fmt.Fprintln(j.words, words)
		if len(words) != len(rows) {
			j.dropped++
			continue
		}
		for token, row := range rows {
			if len(row) > wordColumn {
				row[wordColumn] = words[token]
			}
			columns = append(append(columns, strings.Join(row, " ")...), '\n')
		}
		columns = append(columns, '\n')
	}
	return columns, nil
}

// skeletonSentences returns cells, not sentences, since the corpus keeps columns that no sentence holds.
func skeletonSentences(skeleton string) (sentences [][][]string) {
	var rows [][]string
	for line := range strings.Lines(skeleton + "\n\n") {
		if row := strings.Fields(line); len(row) > 0 {
			rows = append(rows, row)
		} else if rows != nil {
			sentences, rows = append(sentences, rows), nil
		}
	}
	return sentences
}
