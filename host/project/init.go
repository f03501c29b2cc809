package project

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// extensions are those of SRL files, the most informative first. Gold trees
// come late, so that they never become features unasked.
var extensions = []string{".jsonl", ".ndjson", ".json", ".props", ".gold_conll", ".conll2012", ".conll2005", ".conll", ".conllu", ".conllup", ".txt"}

// onlySplit names the split of outputs whose file names show none.
const onlySplit = "test"

// Init writes a project file for a folder of outputs named SYSTEM.SPLIT.EXT or
// SYSTEM.EXT, in dir or its outputs subfolder. A split's corpus is a file or
// folder named SPLIT or gold.SPLIT, there or in the folder above.
func Init(path, dir string) (*Project, error) {
	if _, err := os.Stat(path); err == nil {
		return nil, fmt.Errorf("%s exists; name another file with -c, or add to it with: rolecall system add", path)
	}
	outputs := dir
	if info, err := os.Stat(filepath.Join(dir, "outputs")); err == nil && info.IsDir() {
		outputs = filepath.Join(dir, "outputs")
	}
	p := &Project{Version: version, Splits: map[string]Split{}}
	patterns := findOutputs(outputs, p.Splits)
	if len(patterns) == 0 {
		return nil, fmt.Errorf("%s has no system outputs; name them like koomen.devel.props or koomen.test.jsonl.gz", outputs)
	}
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		p.Systems = append(p.Systems, System{Name: name, Replay: relative(filepath.Dir(path), patterns[name])})
	}
	for _, split := range slices.Sorted(maps.Keys(p.Splits)) {
		corpus := findCorpus(split, outputs, filepath.Join(outputs, ".."))
		p.Splits[split] = Split{Corpus: relative(filepath.Dir(path), corpus)}
		if corpus != "" && p.Train == "" && (strings.HasPrefix(split, "dev") || strings.HasPrefix(split, "val")) {
			p.Train = split
		}
	}
	text, err := toml.Marshal(p)
	if err != nil {
		return nil, err
	}
	if err := save(path, text); err != nil {
		return nil, err
	}
	return Load(path)
}

// dataFiles lists the SRL files in a folder, the preferred first.
func dataFiles(dir string) []string {
	rank := func(name string) int { return slices.Index(extensions, filepath.Ext(strings.TrimSuffix(name, ".gz"))) }
	entries, _ := os.ReadDir(dir) // an unreadable folder has no outputs
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if upper := strings.ToUpper(stem(name)); rank(name) >= 0 && name[0] != '.' && upper != "README" && upper != "LICENSE" {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return names
}

// findOutputs returns each system's path, with {split}, and enters the splits that it sees.
func findOutputs(dir string, splits map[string]Split) map[string]string {
	files, patterns := dataFiles(dir), map[string]string{}
	isCorpus := func(name string) bool {
		return slices.ContainsFunc(files, func(other string) bool {
			_, split, _ := strings.Cut(stem(other), ".")
			return split == stem(name)
		})
	}
	for _, file := range files {
		system, split, named := strings.Cut(stem(file), ".")
		if system == "gold" || isCorpus(file) || !named && system == onlySplit {
			continue
		}
		splits[cmp.Or(split, onlySplit)] = Split{}
		if named {
			file = system + ".{split}" + strings.TrimPrefix(file, stem(file))
		}
		patterns[system] = cmp.Or(patterns[system], filepath.Join(dir, file))
	}
	return patterns
}

func findCorpus(split string, dirs ...string) string {
	for _, dir := range dirs {
		if info, err := os.Stat(filepath.Join(dir, split)); err == nil && info.IsDir() && !SameFile(filepath.Join(dir, split), dirs[0]) {
			return filepath.Join(dir, split)
		}
		for _, file := range dataFiles(dir) {
			if name := stem(file); name == split || name == "gold."+split || name == "gold" && split == onlySplit {
				return filepath.Join(dir, file)
			}
		}
	}
	return ""
}
