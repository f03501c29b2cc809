package plugin

import (
	"context"
	"crypto/subtle"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
)

// A token is a secret that the host makes for one launch, and sends with each
// call. It keeps other users out on Windows, where a plugin listens on a
// loopback port and not in a private folder.
type token string

const (
	tokenVariable = "ROLECALL_PLUGIN_TOKEN"
	tokenHeader   = "rolecall-token"
)

func (t token) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{tokenHeader: string(t)}, nil
}

func (token) RequireTransportSecurity() bool { return false }

// admit refuses a call that lacks the token.
func (t token) admit(ctx context.Context, _ *tap.Info) (context.Context, error) {
	sent := strings.Join(metadata.ValueFromIncomingContext(ctx, tokenHeader), "")
	if subtle.ConstantTimeCompare([]byte(sent), []byte(t)) != 1 {
		return nil, status.Error(codes.Unauthenticated, "this plugin answers only the host that started it")
	}
	return ctx, nil
}
