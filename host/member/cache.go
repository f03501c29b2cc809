package member

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rolecall-srl/rolecall/host/outfile"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A cache keeps a system's answers, one file for each batch. A file is named
// by the hash of all that its answers depend on, and appears whole or not at
// all, so runs can share the cache and a killed one resumes.
type cache struct {
	member      *Member
	dir         string
	hit, broken sync.Once // for the notes
}

const cacheVersion = 1

// openCache returns nil for a system that does not say what its answers depend on.
func openCache(m *Member) (*cache, error) {
	if m.options.CacheDir == "" || m.Replays() || m.system.Depends == nil && m.Fingerprint == "" {
		return nil, nil
	}
	command, digest := m.command, sha256.New()
	dir, err := filepath.Abs(command.Dir)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(digest, "%d %q %q %q %q %q %q", cacheVersion, dir, command.Args, command.Env, command.Config, m.Version, m.Fingerprint)
	paths := slices.Concat(m.system.Depends, []string{command.Config.Model, command.Config.Rolesets})
	for _, arg := range slices.Concat(command.Args, m.system.Command) {
		if !filepath.IsAbs(arg) {
			arg = filepath.Join(dir, arg)
		}
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			paths = append(paths, arg) // the program or script itself
		}
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "" }) {
		if err := hashTree(digest, path); err != nil {
			return nil, fmt.Errorf("cannot read what it depends on: %w", err)
		}
	}
	return &cache{member: m, dir: filepath.Join(m.options.CacheDir, fmt.Sprintf("%x", digest.Sum(nil)[:16]))}, nil
}

// hashTree hashes the names and contents under a path, following links.
func hashTree(digest hash.Hash, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		size, err := io.Copy(digest, file)
		fmt.Fprint(digest, size)
		return err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, entry := range slices.DeleteFunc(entries, isByproduct) {
		fmt.Fprintf(digest, "%q", entry.Name())
		if err := hashTree(digest, filepath.Join(path, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// isByproduct is true of what merely running a system writes.
func isByproduct(entry fs.DirEntry) bool { return entry.Name() == "__pycache__" }

// through returns the stored reply, or computes and stores it.
func (c *cache) through(request plugin.Request, compute func() (plugin.Reply, error)) (plugin.Reply, error) {
	m, digest := c.member, sha256.New()
	fmt.Fprintf(digest, "%q %d %d\n", request.Split, request.First, request.Count)
	if err := writeAll(digest, request.Sentences, m.Needs|m.Uses); err != nil {
		return plugin.Reply{}, err
	}
	path := filepath.Join(c.dir, fmt.Sprintf("%x.jsonl.gz", digest.Sum(nil)[:16]))
	if stored, err := format.ReadFile(path, format.Options{Format: format.JSONL.Name}); err == nil && !m.options.Refresh {
		c.hit.Do(func() { m.options.Note(fmt.Sprintf("using cached answers of %s; --refresh runs it again", m.Name)) })
		for i := range stored {
			stored[i].Index += request.First
		}
		return plugin.Reply{Sentences: stored, End: len(stored) < request.Count}, nil
	}
	reply, err := compute()
	if err == nil && !anyFailed(reply) {
		if err := c.store(path, reply.Sentences); err != nil {
			c.broken.Do(func() { m.options.Note(fmt.Sprintf("the answers of %s are not being cached: %v", m.Name, err)) })
		}
	}
	return reply, err
}

func (c *cache) store(path string, answers []srl.Sentence) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // answers can quote private text
		return err
	}
	return outfile.Write(path, func(w io.Writer) error { return writeAll(w, answers, srl.AllLayers) })
}

func writeAll(w io.Writer, sentences []srl.Sentence, layers srl.Layers) error {
	writer := format.JSONL.NewWriter(w)
	for i := range sentences {
		s := sentences[i].Only(layers)
		if err := writer.Write(&s); err != nil {
			return err
		}
	}
	return nil
}
