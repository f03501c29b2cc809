package cli

import (
	"cmp"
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
	out *os.File

	mu             sync.Mutex
	drawing, muted bool
	stage          string // empty if there is nothing to show
	done, total    int
	bar            *progressbar.ProgressBar
}

func newConsole(out *os.File) *console {
	const patience = 300 * time.Millisecond // before a run shows progress
	c := &console{out: out, muted: !isTerminal(out)}
	time.AfterFunc(patience, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.drawing = true
		c.draw()
	})
	return c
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
	c.draw()
}

func (c *console) progress(stage string, done, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if stage != c.stage {
		c.erase()
	}
	c.stage, c.done, c.total = stage, done, total
	c.draw()
}

func (c *console) draw() {
	if c.muted || !c.drawing || c.stage == "" {
		return
	}
	if c.bar == nil {
		const spinner = -1
		options := []progressbar.Option{
			progressbar.OptionSetWriter(c.out), progressbar.OptionSetDescription(table.Printable(c.stage)),
			progressbar.OptionThrottle(100 * time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(),
		}
		if c.done+c.total > 0 {
			options = append(options, progressbar.OptionShowCount())
		}
		c.bar = progressbar.NewOptions(cmp.Or(c.total, spinner), options...)
	}
	_ = c.bar.Set(c.done) // a bar that cannot be drawn is no reason to stop
}

// mute ends progress for good, before results or an error are printed.
func (c *console) mute() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	c.muted = true
}

func (c *console) erase() {
	if c.bar != nil {
		_ = c.bar.Finish()
		c.bar = nil
	}
}

// A screen is a terminal that results stream to. Progress shows until they begin.
type screen struct {
	io.Writer
	console *console
}

func (s screen) Write(text []byte) (int, error) {
	s.console.mute()
	return s.Writer.Write(text)
}
