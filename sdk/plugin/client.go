package plugin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// DefaultTimeout is how long a system may take to start, to load, or to answer one batch.
const DefaultTimeout = 5 * time.Minute

// grace is how long a process gets to exit by itself.
const grace = time.Second

// A Command says how to start a plugin.
type Command struct {
	Name    string   // for messages
	Args    []string // the program and its arguments
	Dir     string
	Env     []string // KEY=value, over the host's environment
	Config  Config
	Timeout time.Duration
	Logger  hclog.Logger
}

// A Client is a running plugin. Whatever it returns has been checked.
type Client struct {
	Description
	Labels, Annotates, Trains bool

	command Command
	process *process
	plugin  *goplugin.Client
	rpc     proto.SystemClient
	closed  sync.Once
}

// An Error is a plugin's failure.
type Error struct {
	System  string
	Err     error
	Stderr  string // the end of what it printed
	Fatal   bool   // no other batch would fare better
	Dead    bool   // the process is gone, and must be launched again
	Invalid bool   // its answer broke the protocol's rules
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("system %s: %v", e.System, e.Err)
	}
	return fmt.Sprintf("system %s: %v\nthe end of its stderr:\n%s", e.System, e.Err, e.Stderr)
}

func (e *Error) Unwrap() error { return e.Err }

// Launch starts a plugin and opens its system. The plugin and all that it
// starts end with Close, or when this process dies in any way.
func Launch(ctx context.Context, command Command) (*Client, error) {
	if len(command.Args) == 0 {
		return nil, fmt.Errorf("system %s has no command", command.Name)
	}
	command.Timeout = cmp.Or(command.Timeout, DefaultTimeout)
	if command.Logger == nil {
		command.Logger = hclog.NewNullLogger()
	}
	c := &Client{command: command, process: newProcess(command)}
	err := c.connect(ctx)
	if err == nil {
		err = c.open(ctx)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) connect(ctx context.Context) error {
	secret := rand.Text()
	c.plugin = goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          goplugin.PluginSet{pluginName: &grpcPlugin{}},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		SkipHostEnv:      true,
		StartTimeout:     c.command.Timeout,
		Logger:           c.command.Logger.Named(c.command.Name),
		SyncStdout:       c.process.output,
		SyncStderr:       c.process.output,
		UnixSocketConfig: &goplugin.UnixSocketConfig{TempDir: socketRoot()},
		RunnerFunc: func(_ hclog.Logger, handshake *exec.Cmd, socketDir string) (runner.Runner, error) {
			c.process.prepare(append(handshake.Env, tokenVariable+"="+secret), socketDir)
			return c.process, nil
		},
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithPerRPCCredentials(token(secret)),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessage), grpc.MaxCallSendMsgSize(MaxMessage)),
			grpc.WithInitialWindowSize(flowWindow), grpc.WithInitialConnWindowSize(flowWindow),
		},
	})
	return c.call(ctx, func(ctx context.Context, _ func()) error {
		defer context.AfterFunc(ctx, c.process.kill)()
		protocol, err := c.plugin.Client()
		if err != nil {
			return &Error{Err: c.process.explainStart(err), Fatal: true}
		}
		rpc, err := protocol.Dispense(pluginName)
		c.rpc, _ = rpc.(proto.SystemClient)
		return err
	})
}

func (c *Client) open(ctx context.Context) error {
	return c.call(ctx, func(ctx context.Context, _ func()) error {
		config := c.command.Config
		d, err := c.rpc.Open(ctx, &proto.Config{Model: config.Model, Rolesets: config.Rolesets, OptionsJson: string(config.Options)})
		if err != nil {
			return err
		}
		c.Description = Description{
			Name: d.Name, Version: d.Version, Fingerprint: d.Fingerprint,
			Needs: srl.Layers(d.Needs) &^ srl.Roles, Uses: srl.Layers(d.Uses) &^ srl.Roles, Provides: srl.Layers(d.Provides),
		}
		if c.Inputs().Has(srl.Offsets) {
			c.Uses |= srl.Text // which they point into
		}
		c.Labels, c.Annotates, c.Trains = d.Labels, d.Annotates, d.Trains
		return nil
	})
}

// Inputs are the layers that Label sends. Gold arguments are never among them.
func (c *Client) Inputs() srl.Layers { return c.Needs | c.Uses }

// Label asks for the frames of a batch.
func (c *Client) Label(ctx context.Context, request Request) (Reply, error) {
	encoded := &proto.LabelRequest{Split: request.Split, First: uint64(request.First), Count: uint32(request.Count)}
	if c.Inputs() == 0 {
		request.Sentences = nil
	}
	if request.Sentences != nil {
		encoded.Batch = encode(request.Sentences, c.Inputs())
	}
	var reply Reply
	err := c.call(ctx, func(ctx context.Context, _ func()) error {
		ctx, cancel := context.WithTimeout(ctx, c.command.Timeout) // tells the system how long it has
		defer cancel()
		answer, err := c.rpc.Label(ctx, encoded)
		if err != nil {
			return err
		}
		reply.End = answer.End
		if reply.Sentences, err = decode(answer.Batch); err != nil {
			return nonsense(err)
		}
		return nonsense(reply.check(request))
	})
	if err != nil {
		return Reply{}, err
	}
	return reply, nil
}

// Annotate asks for layers to be added, as [Annotator] describes.
func (c *Client) Annotate(ctx context.Context, sentences []srl.Sentence, want srl.Layers) (annotated []srl.Sentence, err error) {
	request := &proto.AnnotateRequest{Batch: encode(sentences, srl.AllLayers&^srl.Roles&^srl.ID), Want: uint32(want)}
	err = c.call(ctx, func(ctx context.Context, _ func()) error {
		batch, err := c.rpc.Annotate(ctx, request)
		if err != nil {
			return err
		}
		if annotated, err = decode(batch); err != nil {
			return nonsense(err)
		}
		return nonsense(checkAnnotated(sentences, annotated))
	})
	return annotated, err
}

var errTimeout = errors.New("timeout")

// call runs one exchange under the timeout, which alive restarts, and explains a failure.
func (c *Client) call(ctx context.Context, exchange func(ctx context.Context, alive func()) error) error {
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(c.command.Timeout, func() { cancel(errTimeout) })
	defer timer.Stop()
	err := exchange(limited, func() { timer.Reset(c.command.Timeout) })
	if err == nil {
		return nil
	}
	failure := &Error{Err: errors.New(status.Convert(err).Message())}
	switch code := status.Code(err); {
	case ctx.Err() != nil:
		c.process.kill() // it is busy with a batch that nobody wants
		return context.Cause(ctx)
	case errors.Is(context.Cause(limited), errTimeout) || code == codes.DeadlineExceeded:
		c.process.kill()
		failure.Dead, failure.Err = true, fmt.Errorf("no answer in %v; if it is only slow, raise its timeout or lower its batch in the project file", c.command.Timeout)
	case errors.As(err, &failure):
	case code == codes.FailedPrecondition || code == codes.Unimplemented:
		failure.Fatal = true
	case code == codes.ResourceExhausted:
		failure.Err = fmt.Errorf("a message is over the limit of %d MiB: %w", MaxMessage>>20, failure.Err)
	case code == codes.Unavailable || code == codes.Canceled:
		failure.Dead, failure.Err = true, fmt.Errorf("it crashed (%s)", c.process.fate())
	}
	failure.System, failure.Stderr = c.command.Name, c.process.output.take()
	return failure
}

// Close asks the plugin to exit, and ends its process group if it does not.
func (c *Client) Close() {
	c.closed.Do(func() {
		defer time.AfterFunc(grace, c.process.kill).Stop()
		c.plugin.Kill()
		c.process.kill()
	})
}
