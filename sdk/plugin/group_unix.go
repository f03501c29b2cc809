//go:build unix

package plugin

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// A group is a plugin and all that it starts. Its leader is a shell that waits
// on a pipe from the host: when the host dies, even by kill -9, the pipe closes
// and the shell ends the group. So no plugin, in any language or state, can
// outlive its host.
type group struct {
	leader   *exec.Cmd
	lifeline io.Closer
}

// The traps matter when the plugin is stopped: the kernel then hangs up on the orphaned group.
const watchdog = `trap '' HUP INT TERM; read line; command -p rm -rf "$1"; kill -s KILL 0`

func startInGroup(cmd *exec.Cmd, socketDir string) (*group, error) {
	leader := exec.Command("/bin/sh", "-c", watchdog, "watchdog", socketDir) //nolint:noctx // It must outlive any context.
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := leader.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := leader.Start(); err != nil {
		return nil, err
	}
	g := &group{leader, lifeline}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		g.end()
		return nil, err
	}
	return g, nil
}

func (g *group) end() {
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL)
	_ = g.lifeline.Close()
	_ = g.leader.Wait()
}

// socketRoot is where go-plugin makes each plugin's private folder. A socket's
// path may have about 100 bytes, of which go-plugin takes 40.
func socketRoot() string {
	if root := os.TempDir(); filepath.IsAbs(root) && len(root) <= 60 {
		return root
	}
	return "/tmp"
}
