package cli

import (
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/serve"
)

func (a *app) serveCommand() *cobra.Command {
	var job jobFlags
	var address string
	var port int
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Label text over HTTP, with a page to try it on",
		Long:    "Serve the ensemble: POST /v1/label, AllenNLP's POST /predict, GET /health, and a page at /.",
		Example: "  rolecall serve --port 0",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			labeler, err := job.labeler(ctx, a, command)
			if err != nil {
				return err
			}
			defer labeler.Close()
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(address, strconv.Itoa(port)))
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			fmt.Fprintf(a.console.out, "listening on http://%s\n", listener.Addr())
			const drain = 10 * time.Second
			a.draining.Store(int64(drain))
			return serve.Serve(ctx, listener, labeler, drain, a.Notef)
		},
	}
	job.addEnsemble(command)
	command.Flags().StringVar(&address, "host", "127.0.0.1", "the `address` to listen on; there is no authentication")
	command.Flags().IntVar(&port, "port", 8000, "the `port`, or 0 for any free one")
	return command
}
