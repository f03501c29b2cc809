package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A program is one run of the command.
type program struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	answers chan srl.Sentence
	ended   bool // it has exited

	// These are set when answers is closed.
	format  string
	readErr error
}

func start(args []string, formatName string) (*program, error) {
	cmd := exec.Command(args[0], args[1:]...) //nolint:noctx // It outlives a batch; the host ends its group.
	// Python holds its output back on a pipe, and could then not be kept running.
	cmd.Env, cmd.Stderr = append([]string{"PYTHONUNBUFFERED=1"}, os.Environ()...), os.Stderr
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &program{cmd: cmd, stdin: stdin, answers: make(chan srl.Sentence, 64), format: formatName}
	go func() {
		defer close(p.answers)
		if err := p.read(stdout); !errors.Is(err, io.EOF) && !errors.Is(err, format.ErrEmpty) {
			p.readErr = err
		}
	}()
	return p, nil
}

func (p *program) read(stdout io.Reader) error {
	if p.format == "" {
		p.format, stdout = recognizeJSONLine(stdout)
	}
	reader, err := format.NewReader(stdout, "its output", format.Options{Format: p.format})
	for err == nil {
		var answer srl.Sentence
		if answer, err = reader.Read(); err == nil {
			p.format = reader.Format.Name
			p.answers <- answer
		}
	}
	return err
}

// recognizeJSONLine names the format of a stream whose first line is a whole
// sentence in JSON. The reader would wait for more lines than a small batch has.
func recognizeJSONLine(stream io.Reader) (name string, whole io.Reader) {
	buffered := bufio.NewReaderSize(stream, 1<<20)
	line, _ := buffered.ReadSlice('\n')
	first := string(line)
	if probe, _ := format.NewReader(strings.NewReader(first), "", format.Options{}); strings.HasPrefix(first, "{") {
		if _, err := probe.Read(); err == nil {
			name = probe.Format.Name
		}
	}
	return name, io.MultiReader(strings.NewReader(first), buffered)
}

// ask writes the input and collects count answers. After a silence longer than
// patience, it ends the input and collects all that the program writes.
func (p *program) ask(ctx context.Context, input []byte, count int, patience time.Duration) ([]srl.Sentence, error) {
	defer context.AfterFunc(ctx, func() { _ = p.cmd.Process.Kill() })()
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = p.stdin.Write(input) // a program that stops reading is judged by its answers and exit status
	}()
	silence := time.NewTimer(patience)
	defer silence.Stop()
	answers := make([]srl.Sentence, 0, count)
	for open := true; !open || len(answers) < count || len(p.answers) > 0; {
		select {
		case answer, more := <-p.answers:
			if !more {
				return answers, p.wait()
			}
			if answers = append(answers, answer); len(answers) > count {
				return nil, fmt.Errorf("it wrote more answers than the %d sentences it was given; answer each once", count)
			}
			if open {
				silence.Reset(patience)
			}
		case <-silence.C:
			open = false
			go func() {
				<-written
				_ = p.stdin.Close()
			}()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return answers, nil
}

// wait returns why a program's answers ended, unless it simply finished.
func (p *program) wait() error {
	_ = p.stdin.Close()
	p.ended = true
	if p.readErr == nil {
		return p.cmd.Wait()
	}
	// Broken output is often that of a program on its way to a crash.
	const lastBreath = 200 * time.Millisecond
	stop := time.AfterFunc(lastBreath, func() { _ = p.cmd.Process.Kill() })
	if err := p.cmd.Wait(); stop.Stop() && err != nil {
		return fmt.Errorf("%w; %w", err, p.readErr)
	}
	return fmt.Errorf("%w (only answers may go to standard output, and the system's format key names their format)", p.readErr)
}

func (p *program) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	for range p.answers {
		continue // lets the reader finish
	}
}
