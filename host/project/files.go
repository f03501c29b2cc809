package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rolecall-srl/rolecall/sdk/format"
)

// FilesSplit is the one split of a project made by FromFiles.
const FilesSplit = "files"

// FromFiles makes a project that replays each file, with gold if it is not empty.
func FromFiles(paths []string, gold string, reading format.Options) *Project {
	p := &Project{Splits: map[string]Split{FilesSplit: {Gold: gold}}}
	for i, name := range shortestNames(paths) {
		system := System{Name: name, Replay: paths[i], Format: reading.Format}
		if reading.Columns != nil {
			system.Options = map[string]any{"columns": reading.Columns}
		}
		p.Systems = append(p.Systems, system)
	}
	return p
}

// shortestNames names files by as little of their paths as tells them all apart.
func shortestNames(paths []string) []string {
	for _, shorten := range []func(string) string{
		func(path string) string { return strings.Split(filepath.Base(path), ".")[0] },
		func(path string) string { return stem(filepath.Base(path)) },
		filepath.Base,
	} {
		var names []string
		for _, path := range paths {
			if name := shorten(path); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) == len(paths) {
			return names
		}
	}
	return paths
}

// stem is a file's name without .gz and its extension.
func stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// splitFiles lists the files that a run on a split reads.
func (p *Project) splitFiles(split string) []string {
	paths := []string{p.Splits[split].Corpus, p.Splits[split].Gold}
	for i := range p.Systems {
		paths = append(paths, ForSplit(p.Systems[i].Replay, split))
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// CheckFiles makes sure that the splits' files are there, and that no two systems replay the same one.
func (p *Project) CheckFiles(splits ...string) error {
	var missing []string
	for _, split := range splits {
		for _, path := range p.splitFiles(split) {
			if _, err := os.Stat(path); err != nil && !slices.Contains(missing, path) {
				missing = append(missing, path)
			}
		}
		for i, a := range p.Systems {
			for _, b := range p.Systems[:i] {
				if path := ForSplit(a.Replay, split); SameFile(path, ForSplit(b.Replay, split)) {
					return fmt.Errorf("the same file, %s, is given twice (as %s and %s); to trust a system more, use --weights", path, b.Name, a.Name)
				}
			}
		}
	}
	if missing != nil {
		return fmt.Errorf("these files are missing; put them there, correct their paths, or leave their systems out with --without:\n  %s", strings.Join(missing, "\n  "))
	}
	return nil
}

// Lacking names the replayed systems that have no file for a split.
func (p *Project) Lacking(split string) (names []string) {
	for _, system := range p.Systems {
		if _, err := os.Stat(ForSplit(system.Replay, split)); err != nil && system.Replay != "" {
			names = append(names, system.Name)
		}
	}
	return names
}

// Inputs lists every file that the project reads, so that no output overwrites one.
func (p *Project) Inputs() []string {
	paths := []string{p.Path}
	for split := range p.Splits {
		paths = append(paths, p.splitFiles(split)...)
	}
	for _, system := range p.Systems {
		paths = append(append(paths, system.Model), system.Depends...)
	}
	return paths
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// SameGold reports whether two splits are one, whatever their names.
func (p *Project) SameGold(a, b string) bool {
	return a == b || SameFile(p.Splits[a].GoldPath(), p.Splits[b].GoldPath())
}

// GoldPath is where the split's gold would be.
func (s Split) GoldPath() string {
	if s.Gold != "" {
		return s.Gold
	}
	return s.Corpus
}
