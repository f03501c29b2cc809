package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A releaseLayer is one subfolder of a CoNLL-2005 release, with a file for each section.
type releaseLayer struct {
	folder  string
	columns int // at least
	fill    func(t *table, s *srl.Sentence) error
}

// releaseLayers are in order of precedence: a later layer overwrites an earlier one.
func releaseLayers(trees string) []releaseLayer {
	return []releaseLayer{
		{"words", 1, func(t *table, s *srl.Sentence) error {
			s.Words = t.column(0)
			return nil
		}},
		{trees, 2, func(t *table, s *srl.Sentence) (err error) {
			s.Tags = t.column(0)
			s.Tree, err = t.tree(1)
			return err
		}},
		{"synt.upc", 3, func(t *table, s *srl.Sentence) (err error) {
			s.Tags = t.column(0)
			if s.Chunks, err = t.phrases(1); err == nil {
				s.Clauses, err = t.phrases(2)
			}
			return err
		}},
		{"ne", 1, func(t *table, s *srl.Sentence) (err error) {
			s.Entities, err = t.phrases(0)
			return err
		}},
		{"targets", 1, func(t *table, s *srl.Sentence) error {
			s.Frames, s.TargetsOnly = t.targets(0), true
			return nil
		}},
		{"props", 1, func(t *table, s *srl.Sentence) error {
			s.Frames, s.TargetsOnly = t.targets(0), false
			return t.bracketedArguments(s.Frames, 1, t.width)
		}},
		{"senses", 1, func(t *table, s *srl.Sentence) error {
			for i := range s.Frames {
				s.Frames[i].Sense = strings.Trim(t.cell(s.Frames[i].Predicate, 0), "-")
			}
			return nil
		}},
	}
}

// treeLayers are the release's parses, the preferred first.
var treeLayers = []string{"synt.cha", "synt.col2", "synt.col2h", "synt.wsj"}

// A layerReader reads a layer's section files as one.
type layerReader struct {
	releaseLayer
	path     string
	sections []*lines
	table    table
}

func (l *layerReader) read() error {
	for ; len(l.sections) > 0; l.sections = l.sections[1:] {
		l.table.in = l.sections[0]
		if err := l.table.read(); !errors.Is(err, io.EOF) {
			return err
		}
	}
	return io.EOF
}

func openRelease(dir string, options Options) (*Reader, error) {
	if options.Trees != "" && len(sectionFiles(dir, options.Trees)) == 0 {
		return nil, fmt.Errorf("%s has no parse layer %q; the usual ones are %s", dir, options.Trees, strings.Join(treeLayers, ", "))
	}
	present := slices.IndexFunc(treeLayers, func(name string) bool { return len(sectionFiles(dir, name)) > 0 })
	r := &Reader{in: newLines(nil, dir), Format: Props}
	var layers []*layerReader
	for _, layer := range releaseLayers(cmp.Or(options.Trees, treeLayers[max(present, 0)])) {
		reader := &layerReader{releaseLayer: layer, path: filepath.Join(dir, layer.folder)}
		for _, path := range sectionFiles(dir, layer.folder) {
			file, err := os.Open(path)
			if err != nil {
				return nil, errors.Join(err, r.Close())
			}
			r.files, reader.sections = append(r.files, file), append(reader.sections, newLines(file, path))
		}
		if reader.sections != nil {
			layers = append(layers, reader)
		}
	}
	if layers == nil {
		return nil, fmt.Errorf("%s is a folder, but not a CoNLL-2005 release: it has no words, props, targets or synt.* subfolder; name a file instead", dir)
	}
	r.parse = func(s *srl.Sentence) error { return readRelease(layers, s) }
	return r, nil
}

// sectionFiles lists a layer's files in order, a section once even if it is there both gzipped and not.
func sectionFiles(dir, layer string) []string {
	entries, _ := os.ReadDir(filepath.Join(dir, layer)) // any layer may be absent
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(dir, layer, entry.Name())
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(paths, strings.TrimSuffix(path, ".gz")) {
			paths = append(paths, path)
		}
	}
	return paths
}

func readRelease(layers []*layerReader, s *srl.Sentence) error {
	var ended, going *layerReader
	for _, layer := range layers {
		t := &layer.table
		switch err := layer.read(); {
		case errors.Is(err, io.EOF):
			ended = layer
			continue
		case err != nil:
			return err
		case t.width < layer.columns:
			return t.in.errorAt(t.numbers[0], "%d columns, but the %s layer has %d", t.width, layer.folder, layer.columns)
		case going != nil && t.rows() != s.Length:
			return t.in.errorAt(t.numbers[0], "sentence %d has %d tokens here but %d in %s; the layers must cover the same text", s.Index+1, t.rows(), s.Length, going.path)
		}
		going, s.Length = layer, t.rows()
		if err := layer.fill(t, s); err != nil {
			return err
		}
	}
	switch {
	case going == nil:
		return io.EOF
	case ended != nil:
		return fmt.Errorf("%s ends after %d sentences but %s goes on; the layers must cover the same sections", ended.path, s.Index, going.path)
	}
	return nil
}
