// Command rolecall combines semantic role labelers.
package main

import (
	"os"

	"github.com/rolecall-srl/rolecall/host/cli"
)

func main() { os.Exit(cli.Main()) }
