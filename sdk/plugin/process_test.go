//go:build unix

package plugin

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/rolecall-srl/rolecall/sdk/proto"
)

// impatient is a timeout for calls that will never be answered.
const impatient = 300 * time.Millisecond

// watched returns the command of a fake plugin, and fails the test if that leaves anything behind.
func watched(t *testing.T, start string) Command {
	whereabouts := filepath.Join(t.TempDir(), "whereabouts")
	t.Cleanup(func() { expectNothingLeft(t, whereabouts) })
	return fakeCommand(start, whereabouts)
}

func expectNothingLeft(t *testing.T, whereabouts string) {
	noted, err := os.ReadFile(whereabouts)
	group, folder, _ := strings.Cut(strings.TrimSpace(string(noted)), " ")
	if err != nil || folder == "" {
		t.Fatalf("the plugin noted %q: %v", noted, err)
	}
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		table, err := exec.CommandContext(context.Background(), "ps", "-A", "-o", "pgid=,stat=,comm=").Output()
		if err != nil {
			t.Fatal(err)
		}
		var left []string
		for line := range strings.Lines(string(table)) {
			if fields := strings.Fields(line); fields[0] == group && fields[1][0] != 'Z' {
				left = append(left, line)
			}
		}
		if _, err := os.Stat(folder); err == nil {
			left = append(left, folder)
		}
		if left == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("left behind: %q", left)
		}
	}
}

func launch(t *testing.T, command Command) *Client {
	t.Helper()
	c, err := Launch(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func expectError(t *testing.T, err error, parts ...string) *Error {
	t.Helper()
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want a plugin's error", err)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
	return failure
}

func TestFailedStartsAreExplained(t *testing.T) {
	for _, test := range []struct {
		start, options string
		timeout        time.Duration
		want           []string
	}{
		{start: "chatty", want: []string{`"Loading the model..."`, "standard error instead"}},
		{start: "newer", want: []string{"protocol version 2", "speaks version 1"}},
		{start: "quitter", want: []string{"before the handshake", "exit status 3", "no such module"}},
		{start: "mute", timeout: 2 * time.Second, want: []string{"no answer in 2s"}},
		{start: "slow to load", options: `{"load":"never"}`, timeout: 2 * time.Second, want: []string{"raise its timeout"}},
		{start: "misspelled option", options: `{"laod":1}`, want: []string{`unknown field "laod"`}},
	} {
		t.Run(test.start, func(t *testing.T) {
			t.Parallel()
			command := watched(t, test.start)
			command.Timeout, command.Config.Options = test.timeout, []byte(test.options)
			_, err := Launch(t.Context(), command)
			_ = expectError(t, err, append(test.want, "system fake")...)
		})
	}
}

func TestMissingProgramLeavesNoFolder(t *testing.T) {
	root, err := os.MkdirTemp("/tmp", "short")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", root)
	_, err = Launch(t.Context(), Command{Name: "ghost", Args: []string{"./no-such-program"}})
	if !expectError(t, err, "cannot be started", "no-such-program").Fatal {
		t.Error("the error is not fatal")
	}
	if err := os.Remove(root); err != nil {
		t.Error(err)
	}
}

func TestLongTemporaryFolder(t *testing.T) {
	command := watched(t, "well")
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	if err := os.Mkdir(long, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", long)
	info, err := os.Stat(launch(t, command).process.socketDir)
	if err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is %v: %v", info, err)
	}
}

func TestSystemEnvironmentWins(t *testing.T) {
	t.Setenv("FAKE_VERSION", "the host's")
	command := watched(t, "well")
	if got := launch(t, command).Version; got != "the host's" {
		t.Errorf("inherited %q", got)
	}
	command.Env = []string{"FAKE_VERSION=its own"}
	if got := launch(t, command).Version; got != "its own" {
		t.Errorf("got %q", got)
	}
}

func TestCloseEndsEverything(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"running": syscall.SIGCONT, "frozen": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := launch(t, watched(t, "well"))
			if _, err := c.Label(t.Context(), ask("spawn")); err != nil {
				t.Fatal(err)
			}
			if err := c.process.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if signal == syscall.SIGSTOP { // it takes a moment to stop, in which it could still answer
				if _, err := syscall.Wait4(c.process.cmd.Process.Pid, nil, syscall.WUNTRACED, nil); err != nil {
					t.Fatal(err)
				}
			}
			c.Close()
			if state := c.process.cmd.ProcessState; state.Success() != (name == "running") {
				t.Errorf("it ended with %v", state)
			}
		})
	}
}

func TestCancellingEndsABusyPlugin(t *testing.T) {
	t.Parallel()
	c := launch(t, watched(t, "well"))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(impatient, cancel)
	if _, err := c.Label(ctx, ask("hang")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if c.process.cmd.ProcessState == nil {
		t.Error("the plugin still runs")
	}
}

func TestNothingOutlivesTheHost(t *testing.T) {
	for _, kind := range []string{"host", "host of a frozen plugin"} {
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
			t.Run(kind+" "+signal.String(), func(t *testing.T) {
				t.Parallel()
				whereabouts := filepath.Join(t.TempDir(), "whereabouts")
				host := exec.CommandContext(t.Context(), os.Args[0], "fake", kind, whereabouts)
				host.Stdin, host.Stderr = strings.NewReader("piped"), os.Stderr
				stdout, err := host.StdoutPipe()
				if err := errors.Join(err, host.Start()); err != nil {
					t.Fatal(err)
				}
				if line, _ := bufio.NewReader(stdout).ReadString('\n'); line != "read \"piped\"\n" {
					t.Errorf("the plugin took the host's input: the host %s", line)
				}
				if err := host.Process.Signal(signal); err != nil {
					t.Fatal(err)
				}
				_ = host.Wait()
				expectNothingLeft(t, whereabouts)
			})
		}
	}
}

func TestOnlyTheHostMayCall(t *testing.T) {
	t.Parallel()
	socket := strings.Split(launch(t, watched(t, "well")).process.greeting, "|")[3]
	conn, err := grpc.NewClient("unix:"+socket, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := proto.NewSystemClient(conn).Open(t.Context(), &proto.Config{}); status.Code(err) != codes.Unauthenticated {
		t.Errorf("got %v", err)
	}
}

func TestRunByHand(t *testing.T) {
	t.Parallel()
	printed, err := exec.CommandContext(t.Context(), os.Args[0], "fake", "well", "").CombinedOutput()
	if err == nil || !strings.Contains(string(printed), "rolecall system add") {
		t.Errorf("it printed %q: %v", printed, err)
	}
}
