package project

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A System is one member of the ensemble. Exactly one of Replay, Builtin,
// Plugin, Command and HTTP says what it is.
type System struct {
	Name    string   `toml:"name"`
	Replay  string   `toml:"replay,omitempty"`
	Builtin string   `toml:"builtin,omitempty"`
	Plugin  []string `toml:"plugin,omitempty"`
	Command []string `toml:"command,omitempty"`
	HTTP    string   `toml:"http,omitempty"`

	Format    string            `toml:"format,omitempty"`
	Model     string            `toml:"model,omitempty"`
	Options   map[string]any    `toml:"options,inline,omitempty"`
	Depends   []string          `toml:"depends,omitempty"`
	TrainedOn []string          `toml:"trained_on,omitempty"`
	Timeout   any               `toml:"timeout,omitempty"` // "90s", or seconds
	Env       map[string]string `toml:"env,inline,omitempty"`
	Dir       string            `toml:"dir,omitempty"`
	Batch     int               `toml:"batch,omitempty"`
	Workers   int               `toml:"workers,omitempty"`
}

const maxWorkers = 256

// Source returns which kind of system s is, and the value of that key. The kind is empty unless there is exactly one.
func (s *System) Source() (kind, value string) {
	sources := 0
	for key, given := range map[string]string{
		"replay": s.Replay, "builtin": s.Builtin, "http": s.HTTP,
		"plugin": strings.Join(s.Plugin, " "), "command": strings.Join(s.Command, " "),
	} {
		if given != "" {
			kind, value, sources = key, given, sources+1
		}
	}
	if sources != 1 {
		return "", ""
	}
	return kind, value
}

// Deadline is how long the system may take over one batch, or 0 for the default.
func (s *System) Deadline() (time.Duration, error) {
	if s.Timeout == nil {
		return 0, nil
	}
	text := fmt.Sprint(s.Timeout)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	deadline, err := time.ParseDuration(text)
	if err != nil || deadline <= 0 {
		return 0, fmt.Errorf(`system %s: timeout %v is not a duration such as "90s" or "10m"`, s.Name, s.Timeout)
	}
	return deadline, nil
}

func (s *System) check() error {
	switch kind, _ := s.Source(); {
	case s.Name == "":
		return errors.New("a system needs a name")
	case strings.ContainsFunc(s.Name, unicode.IsControl):
		return fmt.Errorf("the name %q has a control character; remove it", s.Name)
	case kind == "":
		return fmt.Errorf("system %s needs exactly one of replay, builtin, plugin, command and http", s.Name)
	case s.Batch < 0 || s.Workers < 0 || s.Workers > maxWorkers:
		return fmt.Errorf("system %s: batch must be positive, and workers from 1 to %d", s.Name, maxWorkers)
	}
	_, err := s.Deadline()
	return err
}
