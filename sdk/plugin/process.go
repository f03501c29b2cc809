package plugin

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A process runs a plugin for go-plugin, in place of its default runner, which
// would share the host's stdin, leave grandchildren, and block on long lines.
type process struct {
	cmd       *exec.Cmd
	socketDir string
	output    *tail
	firstLine chan string // of stdout: the handshake, if all is well
	greeting  string      // that line, once read
	exited    chan struct{}

	mu     sync.Mutex
	group  *group
	killed bool
}

func newProcess(command Command) *process {
	cmd := exec.Command(command.Args[0], command.Args[1:]...) //nolint:noctx // The group ends it.
	cmd.Dir = command.Dir
	cmd.Env = append(cmd.Environ(), command.Env...)
	cmd.WaitDelay = grace / 10 // a grandchild may hold the pipes open
	return &process{
		cmd:       cmd,
		output:    &tail{logger: command.Logger.Named(command.Name)},
		firstLine: make(chan string, 1),
		exited:    make(chan struct{}),
	}
}

func (p *process) prepare(handshakeEnv []string, socketDir string) {
	p.cmd.Env, p.socketDir = slices.Concat(p.cmd.Env, handshakeEnv), socketDir
}

func (p *process) Start(context.Context) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.killed {
		return errors.Join(context.Canceled, os.RemoveAll(p.socketDir))
	}
	stdout, stdoutWriter := io.Pipe()
	p.cmd.Stdout, p.cmd.Stderr = stdoutWriter, p.output
	if p.group, err = startInGroup(p.cmd, p.socketDir); err != nil {
		return errors.Join(err, os.RemoveAll(p.socketDir))
	}
	go func() {
		lines := bufio.NewReader(stdout)
		line, _ := lines.ReadSlice('\n') // at most a buffer of it
		p.firstLine <- string(line)
		_, _ = io.Copy(p.output, lines)
	}()
	go func() {
		_ = p.cmd.Wait() // fate reports how it ended
		_ = stdoutWriter.Close()
		close(p.exited)
		p.kill() // a forked child may hold the socket open, and a call would wait on it
	}()
	return nil
}

// Stdout gives go-plugin the first line, which is all that it needs.
func (p *process) Stdout() io.ReadCloser {
	line := <-p.firstLine
	p.mu.Lock()
	defer p.mu.Unlock()
	p.greeting = strings.TrimSpace(line)
	return io.NopCloser(strings.NewReader(line))
}

func (p *process) Stderr() io.ReadCloser { return io.NopCloser(strings.NewReader("")) }

func (p *process) Wait(context.Context) error {
	<-p.exited
	return nil
}

func (p *process) Kill(context.Context) error {
	p.kill()
	return nil
}

// kill ends the plugin and all that it started, and waits for that.
func (p *process) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.killed && p.group != nil {
		p.group.end()
		_ = p.cmd.Process.Kill() // in case it left the group
		<-p.exited
		_ = os.RemoveAll(p.socketDir)
	}
	p.killed = true
}

// fate says how a plugin that stopped answering ended.
func (p *process) fate() string {
	defer p.kill()
	select {
	case <-p.exited:
		return p.cmd.ProcessState.String()
	case <-time.After(grace):
		return "it closed its connection"
	}
}

var handshakeLine = regexp.MustCompile(`^\d+\|(\d+)\|`)

// explainStart replaces go-plugin's guesses with what happened.
func (p *process) explainStart(err error) error {
	p.mu.Lock()
	greeting := p.greeting
	p.mu.Unlock()
	switch match := handshakeLine.FindStringSubmatch(greeting); {
	case p.cmd.Process == nil:
		return fmt.Errorf("it cannot be started: %w; check its command in the project file", err)
	case greeting == "":
		return fmt.Errorf("it ended before the handshake (%s); a plugin must call Serve from the SDK", p.fate())
	case match == nil:
		return fmt.Errorf("it printed %.200q on standard output before the handshake; print to standard error instead, or register it as a command if it is not a plugin", greeting)
	case match[1] != strconv.Itoa(ProtocolVersion):
		return fmt.Errorf("it speaks protocol version %s, and this rolecall speaks version %d; build it with a matching SDK", match[1], ProtocolVersion)
	}
	return err
}

func (p *process) Name() string { return p.cmd.Path }

func (p *process) ID() string {
	if p.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(p.cmd.Process.Pid)
}

func (p *process) Diagnose(context.Context) string { return "" }

func (p *process) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
