package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/rolecall-srl/rolecall/host/table"
)

// A console prints notes and, on a terminal, the progress of a run that takes long.
type console struct {
	out      *os.File
	terminal bool
	started  time.Time

	mu    sync.Mutex
	stage string
	bar   *progressbar.ProgressBar
}

// patience is how long a run goes before it shows progress.
const patience = 300 * time.Millisecond

func newConsole(out *os.File) *console {
	return &console{out: out, terminal: isTerminal(out), started: time.Now()}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func colourful(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

func (c *console) note(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	fmt.Fprintln(c.out, "note:", table.Printable(message))
}

func (c *console) progress(stage string, done, total int) {
	if !c.terminal || time.Since(c.started) < patience {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if stage != c.stage {
		if c.erase(); total == 0 {
			total = -1 // a spinner
		}
		c.stage, c.bar = stage, progressbar.NewOptions(total,
			progressbar.OptionSetWriter(c.out), progressbar.OptionSetDescription(table.Printable(stage)), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = c.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

// clear removes the progress bar, before something else is printed.
func (c *console) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
}

func (c *console) erase() {
	if c.bar != nil {
		_ = c.bar.Finish()
		c.stage, c.bar = "", nil
	}
}
