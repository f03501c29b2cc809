// Package project reads and edits the project file, which names the corpora
// and the systems of an ensemble.
package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/rolecall-srl/rolecall/sdk/format"
)

// DefaultPath is the project file that commands look for.
const DefaultPath = "rolecall.toml"

// version is the newest format of the project file, and that of a file with no version key.
const version = 1

// MaxSystems is the most members that an ensemble may have: a set of them is one machine word.
const MaxSystems = 64

// A Project is a project file. Once loaded, its paths lead from the current folder.
type Project struct {
	Version  int              `toml:"version,omitempty"`
	Train    string           `toml:"train,omitempty"`
	Rolesets string           `toml:"rolesets,omitempty"`
	Syntax   *System          `toml:"syntax,omitempty"`
	Combiner map[string]any   `toml:"combiner,omitempty"` // defaults for the flags of the same names
	Splits   map[string]Split `toml:"splits,omitempty"`
	Systems  []System         `toml:"systems,omitempty"`

	Path    string `toml:"-"` // empty for a project made of files on the command line
	outline outline
}

// A Split is a corpus. With neither file, it is whatever the replayed outputs hold.
type Split struct {
	Corpus  string   `toml:"corpus,omitempty"`
	Gold    string   `toml:"gold,omitempty"` // by default, the frames in the corpus
	Trees   string   `toml:"trees,omitempty"`
	Format  string   `toml:"format,omitempty"`
	Columns []string `toml:"columns,omitempty"`
}

// Load reads and checks a project file.
func Load(path string) (*Project, error) {
	text, err := readText(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no project file %s; name one with -c, or write one with: rolecall init DIR", path)
	} else if err != nil {
		return nil, err
	}
	p, err := parse(path, text)
	if err == nil {
		p.resolve()
	}
	return p, err
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := format.Decode(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(text)
}

func parse(path string, text []byte) (*Project, error) {
	p := &Project{Path: path, outline: newOutline(text)}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(p)
	var unknown *toml.StrictMissingError
	var malformed *toml.DecodeError
	switch {
	case p.Version > version:
		return nil, p.Errorf("version", "format version %d is newer than this rolecall reads; upgrade it", p.Version)
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		return nil, &format.Error{File: path, Line: line, Err: fmt.Errorf("unknown key %q; docs/project-file.md lists the keys", strings.Join(unknown.Errors[0].Key(), "."))}
	case errors.As(err, &malformed):
		line, _ := malformed.Position()
		return nil, &format.Error{File: path, Line: line, Err: err}
	case err != nil:
		return nil, &format.Error{File: path, Err: err}
	}
	return p, p.check()
}

// Errorf returns an error at the line of a key, such as "train", "combiner.method" or "systems.2".
func (p *Project) Errorf(key, message string, args ...any) error {
	if p.Path == "" {
		return fmt.Errorf(message, args...)
	}
	return &format.Error{File: p.Path, Line: p.outline.line(key), Err: fmt.Errorf(message, args...)}
}

func (p *Project) check() error {
	if _, ok := p.Splits[p.Train]; !ok && p.Train != "" {
		return p.Errorf("train", "the training split %q is not defined; add a [splits.%q] table", p.Train, p.Train)
	}
	if p.Syntax != nil {
		p.Syntax.Name = "syntax"
		if err := p.Syntax.check(); err != nil {
			return p.Errorf("syntax", "%w", err)
		}
	}
	for i := range p.Systems {
		system, key := &p.Systems[i], fmt.Sprint("systems.", i)
		if err := system.check(); err != nil {
			return p.Errorf(key, "%w", err)
		}
		if slices.Index(p.Names(), system.Name) < i {
			return p.Errorf(key, "there is already a system named %q", system.Name)
		}
	}
	return nil
}

func (p *Project) resolve() {
	dir := filepath.Dir(p.Path)
	from := func(paths ...*string) {
		for _, path := range paths {
			if *path != "" && !filepath.IsAbs(*path) {
				*path = filepath.Join(dir, *path)
			}
		}
	}
	system := func(s *System) {
		if s.Dir == "" && s.Replay == "" {
			s.Dir = "."
		}
		from(&s.Replay, &s.Model, &s.Dir)
		for i := range s.Depends {
			from(&s.Depends[i])
		}
	}
	from(&p.Rolesets)
	for name, split := range p.Splits {
		split.Corpus, split.Gold = ForSplit(split.Corpus, name), ForSplit(split.Gold, name)
		from(&split.Corpus, &split.Gold)
		p.Splits[name] = split
	}
	for i := range p.Systems {
		system(&p.Systems[i])
	}
	if p.Syntax != nil {
		system(p.Syntax)
	}
	if model, ok := p.Combiner["model"].(string); ok {
		from(&model)
		p.Combiner["model"] = model
	}
}

// ForSplit puts a split's name in place of {split}.
func ForSplit(path, split string) string { return strings.ReplaceAll(path, "{split}", split) }

// Names lists the systems in the file's order.
func (p *Project) Names() []string {
	names := make([]string, len(p.Systems))
	for i := range p.Systems {
		names[i] = p.Systems[i].Name
	}
	return names
}

// System finds a system by name. The name "syntax" also finds the syntax plugin.
func (p *Project) System(name string) (System, error) {
	if i := slices.Index(p.Names(), name); i >= 0 {
		return p.Systems[i], nil
	}
	if p.Syntax != nil && name == p.Syntax.Name {
		return *p.Syntax, nil
	}
	return System{}, fmt.Errorf("there is no system %q; the systems are: %s", name, strings.Join(p.Names(), ", "))
}

// SplitName checks the name of a split. The empty name stands for the only split.
func (p *Project) SplitName(name string) (string, error) {
	names := slices.Sorted(maps.Keys(p.Splits))
	switch {
	case len(names) == 0:
		return "", p.Errorf("", `there is no split; add one, such as [splits.test] with corpus = "test.jsonl"`)
	case name == "" && len(names) == 1:
		return names[0], nil
	case name == "":
		return "", fmt.Errorf("name a split with --split: %s", strings.Join(names, ", "))
	case !slices.Contains(names, name):
		return "", fmt.Errorf("there is no split %q; the splits are: %s", name, strings.Join(names, ", "))
	}
	return name, nil
}

// Keep drops the systems that only does not name, if it names any, and those that without names.
func (p *Project) Keep(only, without []string) error {
	for _, name := range slices.Concat(only, without) {
		if _, err := p.System(name); err != nil {
			return err
		}
	}
	p.Systems = slices.DeleteFunc(slices.Clone(p.Systems), func(s System) bool {
		return len(only) > 0 && !slices.Contains(only, s.Name) || slices.Contains(without, s.Name)
	})
	return nil
}
