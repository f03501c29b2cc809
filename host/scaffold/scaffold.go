// Package scaffold writes a small working system for an author to change. It
// carries a copy of the SDK, so it needs no clone of rolecall.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/rolecall-srl/rolecall"
)

//go:embed templates/go/*.go templates/python/*.py
var templates embed.FS

// A Result says what to do with a new system.
type Result struct {
	Name    string   // for the project file
	Source  string   // the file to change
	Command []string // starts the plugin from the current folder, once the first step is done
	Steps   []string // shell commands: prepare it, register it, check it
}

// files maps a slash-separated path to its content.
type files map[string][]byte

// New writes a system in "go" or "python" into dir, which must be new or empty.
func New(lang, dir string) (Result, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Result{}, err
	}
	if dir = filepath.Clean(dir); strings.HasPrefix(dir, "-") {
		dir = absolute // or it would pass for a flag
	}
	var (
		result  = Result{Name: nameFor(absolute)}
		written = files{}
		prepare []string
	)
	switch lang {
	case "go":
		program := filepath.Join(dir, result.Name+forSystem("", ".exe"))
		if !filepath.IsAbs(program) {
			program = "." + string(filepath.Separator) + program
		}
		result.Source, result.Command = filepath.Join(dir, "main.go"), []string{program}
		prepare, err = []string{"go", "build", "-C", dir}, written.addGo(result.Name)
	case "python":
		python := forSystem("python3", "python")
		result.Source = filepath.Join(dir, "system.py")
		result.Command = []string{python, result.Source}
		prepare, err = []string{python, "-m", "pip", "install", "-r", filepath.Join(dir, "requirements.txt")}, written.addPython()
	default:
		err = fmt.Errorf("unknown language %q; choose go or python, or register a program in any language as a command", lang)
	}
	if err != nil {
		return Result{}, err
	}
	result.Steps = []string{shell(prepare), "rolecall system add " + result.Name + " -- " + shell(result.Command), "rolecall system check " + result.Name}
	return result, written.write(dir)
}

func forSystem(unix, windows string) string {
	if runtime.GOOS == "windows" {
		return windows
	}
	return unix
}

var (
	notInNames = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	plainWord  = regexp.MustCompile(`^[\w./:` + forSystem("", `\\`) + `-]+$`)
)

// nameFor makes of a folder's name one that suits a system and a Go program.
func nameFor(dir string) string {
	if name := strings.Trim(notInNames.ReplaceAllString(filepath.Base(dir), "-"), "-_"); name != "" {
		return name
	}
	return "mine"
}

// shell writes a command so that it can be pasted.
func shell(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg; !plainWord.MatchString(arg) {
			words[i] = forSystem("'"+strings.ReplaceAll(arg, "'", `'\''`)+"'", `"`+arg+`"`)
		}
	}
	return strings.Join(words, " ")
}

func (f files) addGo(name string) error {
	const (
		module  = "github.com/rolecall-srl/rolecall"
		sdkCopy = "third_party/rolecall"
	)
	err := errors.Join(
		f.add(templates, "templates/go", "*.go", "."),
		f.add(rolecall.SDK, ".", "go.*", "."),
		f.add(rolecall.SDK, ".", "go.mod", sdkCopy),
		f.add(rolecall.SDK, ".", "LICENSE", sdkCopy),
		f.add(rolecall.SDK, ".", "sdk/*/*.go", sdkCopy),
	)
	// With rolecall's own requirements and checksums, a bare "go build" has nothing to add.
	// The prefix keeps a system called "json" apart from the standard library's.
	f["go.mod"] = fmt.Appendf(bytes.Replace(f["go.mod"], []byte(module), []byte("system.local/"+name), 1),
		"\nrequire %s v0.0.0\n\nreplace %[1]s => ./%s\n", module, sdkCopy)
	return err
}

// addPython puts the SDK beside the script, where Python finds it.
func (f files) addPython() error {
	return errors.Join(
		f.add(templates, "templates/python", "*.py", "."),
		f.add(rolecall.SDK, "sdk/python", "requirements.txt", "."),
		f.add(rolecall.SDK, "sdk/python/src", "rolecall/*", "."),
		f.add(rolecall.SDK, ".", "LICENSE", "rolecall"),
	)
}

// add copies the files under from that match a pattern, but not the SDK's own tests.
func (f files) add(source fs.FS, from, pattern, to string) error {
	names, err := fs.Glob(source, path.Join(from, pattern))
	for _, name := range names {
		if err == nil && (!strings.HasPrefix(name, "sdk/") || !strings.HasSuffix(name, "_test.go")) {
			f[path.Join(to, strings.TrimPrefix(name, from+"/"))], err = fs.ReadFile(source, name)
		}
	}
	return err
}

func (f files) write(dir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; name a new folder", err)
	}
	for name, content := range f {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, content, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
