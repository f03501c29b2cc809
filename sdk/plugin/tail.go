package plugin

import (
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
)

const (
	tailBytes = 8192
	tailLines = 40
)

// A tail logs what a plugin prints, and keeps the end of it for error messages.
type tail struct {
	logger hclog.Logger
	mu     sync.Mutex
	kept   []byte
}

func (t *tail) Write(printed []byte) (int, error) {
	if t.logger.IsDebug() {
		t.logger.Debug(strings.TrimSpace(string(printed)))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, printed[max(0, len(printed)-tailBytes):]...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	return len(printed), nil
}

// take returns the last lines, indented, and forgets them: the halves of a
// failed batch would otherwise show one traceback many times over.
func (t *tail) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
	if t.kept = nil; text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	return "  " + strings.Join(lines[max(0, len(lines)-tailLines):], "\n  ")
}
