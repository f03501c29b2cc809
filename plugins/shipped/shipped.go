// Package shipped holds the models that are embedded in the binary. They stay
// on disk, unread, in every process but the one that uses them.
package shipped

import (
	"embed"
	"fmt"
	"os"

	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

//go:embed models
var models embed.FS

// Bytes returns the file of a shipped model.
func Bytes(name string) ([]byte, error) {
	return models.ReadFile("models/" + name + ".model")
}

// Load reads the model file at path, or the shipped model of that kind if path is empty.
func Load(path string, kind modelfile.Kind, model any) error {
	data, err := os.ReadFile(path)
	if path == "" {
		path = "the shipped " + kind.Name
		data, err = Bytes(kind.Name)
	}
	if err != nil {
		return err
	}
	if err := kind.Read(data, model); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
