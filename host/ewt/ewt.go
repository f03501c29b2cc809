// Package ewt builds the English Web Treebank's SRL corpus, by joining
// PropBank's word-free annotation to the words of Universal Dependencies.
package ewt

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rolecall-srl/rolecall/host/outfile"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A Repository is an upstream source at the commit that the corpus is built from.
type Repository struct {
	URL, Commit string
	digest      string // SHA-256 of the cells that Import takes from it
}

// The sources. Import reads the first two, and training can use the role sets in Frames.
var (
	PropBank = Repository{
		"https://github.com/propbank/propbank-release", "4abade0b53ce4a181e1d98b3518101c1a44d395a",
		"a6af49d50e9c9cd76ff465f656e7659442134b481c186d280b182486655663a7",
	}
	UD = Repository{
		"https://github.com/UniversalDependencies/UD_English-EWT", "6e064999a75b9c941c515ce1be98352e6f9831e0",
		"1b58ef569019b52752dada1201e2ba20b52eba38bbfd9339d41838cc654c6f04",
	}
	Frames = Repository{URL: "https://github.com/propbank/propbank-frames", Commit: "ccafedadc65bbb73e8b0dfff47ade8bf4ae7db3e"}
)

// wrongCheckout explains what to do about a folder that is not this repository at its commit.
func (r Repository) wrongCheckout(dir string, reason error) error {
	return fmt.Errorf("%s is not %s at commit %s: %w; clone it and run \"git checkout %s\" there", dir, r.URL, r.Commit, reason, r.Commit)
}

// A Summary says what Import wrote.
type Summary struct {
	Splits      []Split
	Unannotated int // listed documents that PropBank has no file for
	Dropped     int // sentences that the two sources tokenize differently
}

// A Split is the size of train, dev or test.
type Split struct {
	Name                  string
	Sentences, Predicates int
}

func (s Summary) String() string {
	var text strings.Builder
	for _, split := range s.Splits {
		fmt.Fprintf(&text, "%s: %d sentences, %d predicates\n", split.Name, split.Sentences, split.Predicates)
	}
	fmt.Fprintf(&text, "left out: documents with no annotation (%d), sentences whose tokens differ (%d)", s.Unannotated, s.Dropped)
	return text.String()
}

// Import writes train, dev and test to outDir, each as .gold_conll.gz, .jsonl.gz
// and .props.gz. It writes nothing unless both checkouts hold the pinned data.
func Import(propbankDir, udDir, outDir string) (Summary, error) {
	j := joiner{propbankDir: propbankDir, udDir: udDir, annotation: sha256.New(), words: sha256.New()}
	names := []string{"train", "dev", "test"}
	splits := make([][]byte, len(names))
	for i, name := range names {
		var err error
		if splits[i], err = j.split(name); err != nil {
			return Summary{}, err
		}
	}
	if hex.EncodeToString(j.annotation.Sum(nil)) != PropBank.digest {
		return Summary{}, PropBank.wrongCheckout(propbankDir, errors.New("its annotation differs"))
	}
	if hex.EncodeToString(j.words.Sum(nil)) != UD.digest {
		return Summary{}, UD.wrongCheckout(udDir, errors.New("its words differ, as those of later releases do"))
	}
	if err := os.MkdirAll(outDir, 0o777); err != nil {
		return Summary{}, err
	}
	summary := Summary{Unannotated: j.unannotated, Dropped: j.dropped}
	for i, name := range names {
		split, err := writeSplit(outDir, name, splits[i])
		if err != nil {
			return Summary{}, err
		}
		summary.Splits = append(summary.Splits, split)
	}
	return summary, nil
}

func writeSplit(outDir, name string, columns []byte) (Split, error) {
	r, err := format.NewReader(bytes.NewReader(columns), name, format.Options{Format: format.CoNLL2012.Name})
	if err != nil {
		return Split{}, err
	}
	sentences, err := r.ReadAll()
	if err != nil {
		return Split{}, err
	}
	split := Split{Name: name, Sentences: len(sentences)}
	var jsonl, props []byte
	for i := range sentences {
		s := sentences[i].Only(srl.Words | srl.Roles)
		split.Predicates += len(s.Frames)
		for j := range s.Frames {
			s.Frames[j].Sense = ""
		}
		if jsonl, err = format.JSONL.Append(jsonl, &s); err != nil {
			return Split{}, err
		}
		if props, err = format.Props.Append(props, &s); err != nil {
			return Split{}, err
		}
	}
	props = bytes.ReplaceAll(props, []byte("\t"), []byte(" ")) // as in the other columns
	stem := filepath.Join(outDir, name)
	return split, errors.Join(write(stem+".gold_conll.gz", columns), write(stem+".jsonl.gz", jsonl), write(stem+".props.gz", props))
}

func write(path string, content []byte) error {
	f, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Commit()
}
