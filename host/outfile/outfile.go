// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/natefinch/atomic"
)

// A File collects its bytes in a spool that has no name, so that even kill -9
// leaves nothing behind. Commit puts them in place.
type File struct {
	*bufio.Writer
	path   string
	zipper *gzip.Writer
	spool  *os.File
	direct bool // the spool is the destination: a device or a pipe
}

// Create starts a file, gzipped if its name ends in .gz. An older file of that name stays until Commit.
func Create(path string) (*File, error) {
	f := &File{path: path}
	var err error
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		f.direct = true
		f.spool, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			f.path = target
		}
		if f.spool, err = os.CreateTemp(filepath.Dir(f.path), ".rolecall-*"); err == nil {
			_ = os.Remove(f.spool.Name()) // Windows refuses; Discard tries again
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	var sink io.Writer = f.spool
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		f.zipper = gzip.NewWriter(sink)
		sink = f.zipper
	}
	f.Writer = bufio.NewWriterSize(sink, 1<<16)
	return f, nil
}

// Commit replaces the destination with what was written.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.Flush()
	if err == nil && f.zipper != nil {
		err = f.zipper.Close()
	}
	if err == nil && !f.direct {
		err = f.replace()
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, err)
	}
	return nil
}

func (f *File) replace() error {
	if _, err := f.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(f.path), ".rolecall-"+rand.Text())
	next, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) // the umask applies, as for any new file
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if older, err := os.Stat(f.path); err == nil {
		_ = next.Chmod(older.Mode()) // some file systems have no modes
	}
	_, err = io.Copy(next, f.spool)
	if err := errors.Join(err, next.Sync(), next.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(name, f.path)
}

// Discard drops what was written, unless it was committed. Defer it.
func (f *File) Discard() {
	_ = f.spool.Close()
	if !f.direct {
		_ = os.Remove(f.spool.Name())
	}
}

// Write creates a file, lets fill write it, and commits it if that succeeds.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}
