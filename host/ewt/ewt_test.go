package ewt_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rolecall-srl/rolecall/host/ewt"
	"github.com/rolecall-srl/rolecall/internal/shareddata"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gunzip(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(t, err)
	content, err := io.ReadAll(unzipped)
	must(t, err)
	return content
}

func checkout(t *testing.T, name string) string {
	t.Helper()
	archive, dir := tar.NewReader(bytes.NewReader(gunzip(t, shareddata.Path(t, "upstream", name+".tar.gz")))), t.TempDir()
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return filepath.Join(dir, name)
		}
		must(t, err)
		if path := filepath.Join(dir, header.Name); header.Typeflag == tar.TypeReg && filepath.IsLocal(header.Name) {
			content, err := io.ReadAll(archive)
			must(t, errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)))
		}
	}
}

// edit changes the first file that matches a pattern.
func edit(t *testing.T, pattern, old, replacement string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	must(t, err)
	content, err := os.ReadFile(paths[0])
	must(t, errors.Join(err, os.WriteFile(paths[0], bytes.ReplaceAll(content, []byte(old), []byte(replacement)), 0o600)))
}

func refuses(t *testing.T, propbank, ud string, blamed ewt.Repository) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	if _, err := ewt.Import(propbank, ud, out); err == nil || !strings.Contains(err.Error(), "git checkout "+blamed.Commit) {
		t.Errorf("got %v, want the commit of %s", err, blamed.URL)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("it wrote output")
	}
}

func TestImport(t *testing.T) {
	propbank, ud, out := checkout(t, "propbank-release"), checkout(t, "UD_English-EWT"), t.TempDir()
	skeletons, sources := filepath.Join(propbank, "data/google/ewt/weblog/00/*"), filepath.Join(ud, "not-to-release/sources/weblog/*")
	edit(t, skeletons, "\n", "\r\n") // as git checks out on Windows
	edit(t, sources, "\n", "\r\n")
	summary, err := ewt.Import(propbank, ud, out)
	must(t, err)
	for _, name := range []string{"train.gold_conll", "dev.gold_conll", "dev.jsonl", "dev.props", "test.gold_conll", "test.jsonl", "test.props"} {
		if !bytes.Equal(gunzip(t, filepath.Join(out, name+".gz")), gunzip(t, shareddata.Path(t, "ewt", name+".gz"))) {
			t.Errorf("%s differs", name)
		}
	}
	if lines := bytes.Count(gunzip(t, filepath.Join(out, "train.jsonl.gz")), []byte("\n")); lines != 12542 {
		t.Errorf("train.jsonl has %d lines", lines)
	}
	if !strings.HasPrefix(summary.String(), "train: 12542 sentences") || summary.Unannotated != 29 || summary.Dropped != 1 {
		t.Errorf("summary: %v", summary)
	}

	refuses(t, propbank, t.TempDir(), ewt.UD)
	edit(t, sources, "\tthe\t", "\ta\t")
	refuses(t, propbank, ud, ewt.UD)
	edit(t, skeletons, "ARG0", "ARG1")
	refuses(t, propbank, ud, ewt.PropBank)
}

func TestImportRefusesOtherFolders(t *testing.T) { refuses(t, t.TempDir(), t.TempDir(), ewt.PropBank) }
