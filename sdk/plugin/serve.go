package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/rolecall-srl/rolecall/sdk/proto"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// ProtocolVersion changes only if a plugin written for the last one would break.
const ProtocolVersion = 1

// Limits on a request or a reply.
const (
	MaxMessage   = 64 << 20 // bytes
	maxSentences = 1 << 19
)

// flowWindow lets a whole batch pass without waiting for gRPC's flow control.
const flowWindow = 4 << 20

const pluginName = "system"

var handshake = goplugin.HandshakeConfig{
	ProtocolVersion:  ProtocolVersion,
	MagicCookieKey:   "ROLECALL_PLUGIN",
	MagicCookieValue: "semantic-roles",
}

// Serve answers the host until it has no more use for the system. Call it
// first in main: anything printed to standard output before it fails the start.
func Serve(open Opener) {
	if os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue {
		fmt.Fprintf(os.Stderr, "This is a plugin, which rolecall starts. Register it with\n  rolecall system add NAME -- %s\n", os.Args[0])
		os.Exit(2)
	}
	secret := token(os.Getenv(tokenVariable))
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{pluginName: &grpcPlugin{server: &server{open: open, stderr: os.Stderr}}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: os.Stderr}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.InTapHandle(secret.admit), grpc.MaxRecvMsgSize(MaxMessage),
				grpc.InitialWindowSize(flowWindow), grpc.InitialConnWindowSize(flowWindow))...)
		},
	})
}

// grpcPlugin ties the service to go-plugin, on both sides.
type grpcPlugin struct {
	goplugin.NetRPCUnsupportedPlugin
	server *server
}

func (p *grpcPlugin) GRPCServer(_ *goplugin.GRPCBroker, s *grpc.Server) error {
	proto.RegisterSystemServer(s, p.server)
	return nil
}

func (p *grpcPlugin) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return proto.NewSystemClient(conn), nil
}

type server struct {
	proto.UnimplementedSystemServer
	open   Opener
	stderr *os.File

	oneAtATime sync.Mutex
	system     System
}

func (s *server) Open(_ context.Context, config *proto.Config) (*proto.Description, error) {
	s.oneAtATime.Lock()
	defer s.oneAtATime.Unlock()
	// go-plugin relays these through gRPC, which loses a crashing plugin's last words.
	os.Stdout, os.Stderr = s.stderr, s.stderr
	_ = os.Unsetenv(handshake.MagicCookieKey) // a program that the system runs is no plugin
	system, err := s.open(Config{Model: config.Model, Rolesets: config.Rolesets, Options: []byte(config.OptionsJson)})
	if err != nil {
		return nil, asStatus(Fatal(err))
	}
	s.system = system
	d := system.Describe()
	description := &proto.Description{
		Name: d.Name, Version: d.Version, Fingerprint: d.Fingerprint,
		Needs: uint32(d.Needs), Uses: uint32(d.Uses), Provides: uint32(d.Provides),
	}
	_, description.Labels = system.(Labeler)
	_, description.Annotates = system.(Annotator)
	_, description.Trains = system.(Trainer)
	return description, nil
}

// with calls the system as a T, one call at a time.
func with[T any](s *server, ability string, call func(T) error) error {
	s.oneAtATime.Lock()
	defer s.oneAtATime.Unlock()
	system, ok := s.system.(T)
	if !ok {
		return asStatus(Fatal(errors.New("this system cannot " + ability)))
	}
	return asStatus(call(system))
}

func asStatus(err error) error {
	if errors.As(err, &fatalError{}) {
		return status.Error(codes.FailedPrecondition, err.Error())
	} else if err != nil {
		return status.Error(codes.Unknown, err.Error())
	}
	return nil
}

func (s *server) Label(ctx context.Context, request *proto.LabelRequest) (encoded *proto.LabelReply, err error) {
	err = with(s, "label", func(labeler Labeler) error {
		sentences, err := decode(request.Batch)
		if err != nil {
			return err
		}
		sent := make([][]string, len(sentences))
		for i := range sentences {
			sent[i] = sentences[i].Words
		}
		reply, err := labeler.Label(ctx, Request{request.Split, int(request.First), int(request.Count), sentences})
		if err != nil {
			return err
		}
		encoded = &proto.LabelReply{End: reply.End}
		encoded.Batch, err = encodeAnswers(reply.Sentences, sent)
		return err
	})
	return encoded, err
}

// encodeAnswers writes frames, and the words too unless they are those that the host sent.
func encodeAnswers(answers []srl.Sentence, sent [][]string) (*proto.Batch, error) {
	e := newEncoder(answers, srl.Targets|srl.Roles)
	for i := range answers {
		s := &answers[i]
		layers := srl.Targets | srl.Roles
		if i >= len(sent) || !slices.Equal(s.Words, sent[i]) {
			layers |= s.Layers() & (srl.Words | srl.Text | srl.Offsets | srl.ID)
		}
		if s.Words != nil {
			s.Length = len(s.Words)
		}
		if layers.Has(srl.Offsets) {
			if err := checkColumns(s); err != nil {
				return nil, err
			}
		}
		e.sentence(s, layers)
	}
	return e.finish(), nil
}

// checkColumns checks a sentence before its layers join those of others, where
// one of the wrong length would shift the rest and hide whose fault it was.
func checkColumns(s *srl.Sentence) error {
	if err := s.Check(); err != nil {
		return fmt.Errorf("its answer is invalid: sentence %d: %w", s.Index+1, err)
	}
	return nil
}

func (s *server) Annotate(ctx context.Context, request *proto.AnnotateRequest) (encoded *proto.Batch, err error) {
	err = with(s, "annotate", func(annotator Annotator) error {
		sentences, err := decode(request.Batch)
		if err != nil {
			return err
		}
		if sentences, err = annotator.Annotate(ctx, sentences, srl.Layers(request.Want)); err != nil {
			return err
		}
		for i := range sentences {
			s := &sentences[i]
			if s.Words != nil {
				s.Length = len(s.Words)
			}
			if err := checkColumns(s); err != nil {
				return err
			}
		}
		encoded = encode(sentences, srl.AllLayers&^srl.Roles)
		return nil
	})
	return encoded, err
}
