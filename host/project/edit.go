package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/rolecall-srl/rolecall/host/outfile"
)

// Add appends a system to a project file, which it creates if need be. The
// system's paths lead from the current folder. The rest of the file stays as it is.
func Add(path string, system System) error {
	text, err := readText(path)
	if errors.Is(err, os.ErrNotExist) {
		text = fmt.Appendf(nil, "version = %d\n", version)
	} else if err != nil {
		return err
	}
	if err := system.check(); err != nil {
		return err
	}
	system.rebase(filepath.Dir(path))
	table, err := toml.Marshal(Project{Systems: []System{system}})
	if err != nil {
		return err
	}
	if table = append([]byte("\n"), table...); !bytes.HasSuffix(text, []byte("\n")) {
		table = append([]byte("\n"), table...)
	}
	if bytes.Contains(text, []byte("\r\n")) {
		table = bytes.ReplaceAll(table, []byte("\n"), []byte("\r\n"))
	}
	return save(path, append(text, table...))
}

// rebase makes the paths of s lead from dir in place of the current folder.
func (s *System) rebase(dir string) {
	if s.Dir == "" && len(s.Plugin)+len(s.Command) > 0 {
		s.Dir = "." // the command line means what it means here
	}
	s.Depends = slices.Clone(s.Depends)
	for i := range s.Depends {
		s.Depends[i] = relative(dir, s.Depends[i])
	}
	s.Replay, s.Model = relative(dir, s.Replay), relative(dir, s.Model)
	if s.Dir = relative(dir, s.Dir); s.Dir == "." {
		s.Dir = ""
	}
}

func relative(dir, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	from, _ := filepath.Abs(dir)
	to, _ := filepath.Abs(path)
	if short, err := filepath.Rel(from, to); err == nil {
		return filepath.ToSlash(short)
	}
	return to
}

// Remove deletes a system's table from a project file. Comments outside the table stay.
func Remove(path, name string) error {
	p, err := Load(path)
	if err != nil {
		return err
	}
	if _, err := p.System(name); err != nil {
		return err
	}
	text, err := readText(path)
	if err != nil {
		return err
	}
	entries := p.outline.under(fmt.Sprint("systems.", slices.Index(p.Names(), name)))
	if entries == nil {
		return fmt.Errorf("%s does not give %s a [[systems]] table of its own; remove it by hand", path, name)
	}
	lines := bytes.SplitAfter(text, []byte("\n"))
	for _, e := range entries {
		clear(lines[e.first-1 : e.end-1])
	}
	if before := entries[0].first - 2; before >= 0 && len(bytes.TrimSpace(lines[before])) == 0 {
		lines[before] = nil
	}
	return save(path, bytes.Join(lines, nil))
}

// save writes a project file, unless it would not load.
func save(path string, text []byte) error {
	if _, err := parse(path, text); err != nil {
		return err
	}
	return outfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
