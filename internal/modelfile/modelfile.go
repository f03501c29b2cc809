// Package modelfile is the container of every model that rolecall stores: a
// line that names its kind and format version, then CBOR compressed with
// Zstandard, whose checksum reveals damage.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

const (
	header = "rolecall %s model, format %d\n"
	// maxSize is the most bytes that a model may unpack to.
	maxSize = 2 << 30
)

// A Kind is one sort of model, and the version of its format that this release writes.
type Kind struct {
	Name    string // one word
	Version int
}

// Write stores a model. The same value always gives the same bytes.
func (k Kind) Write(w io.Writer, model any) error {
	body, err := Marshal(model)
	if err != nil {
		return err
	}
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	_, err = w.Write(packer.EncodeAll(body, fmt.Appendf(nil, header, k.Name, k.Version)))
	return err
}

// Read loads a model, and refuses a file that is damaged, newer, or of another kind.
func (k Kind) Read(data []byte, model any) error {
	line, packed, _ := bytes.Cut(data, []byte("\n"))
	var stored Kind
	switch _, err := fmt.Sscanf(string(line[:min(len(line), 100)])+"\n", header, &stored.Name, &stored.Version); {
	case err != nil:
		return errors.New("this is not a rolecall model file")
	case stored.Name != k.Name:
		return fmt.Errorf("this is a %s model, where a %s model is needed", stored.Name, k.Name)
	case stored.Version > k.Version:
		return fmt.Errorf("the model has format version %d, newer than the %d that this rolecall reads; upgrade rolecall", stored.Version, k.Version)
	}
	if err := unpack(packed, model); err != nil {
		return fmt.Errorf("the model file is damaged (%w); copy it or train it again", err)
	}
	return nil
}

func unpack(packed []byte, model any) error {
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxSize))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	body, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return Unmarshal(body, model)
}

// Marshal encodes a model, or a part of one whose type is known only once the rest is read.
func Marshal(model any) ([]byte, error) {
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	return encoding.Marshal(model)
}

// Unmarshal is the inverse of Marshal.
func Unmarshal(body []byte, model any) error {
	decoding, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32}.DecMode()
	if err != nil {
		return err
	}
	return decoding.Unmarshal(body, model)
}

// Packed is a long list of numbers, stored as little-endian bytes so that it loads at the speed of a copy.
type Packed[T int8 | int16 | uint16 | int32 | uint32 | uint64 | float32 | float64] []T

// MarshalBinary implements encoding.BinaryMarshaler.
func (p Packed[T]) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, []T(p))
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *Packed[T]) UnmarshalBinary(data []byte) error {
	*p = make([]T, len(data)/binary.Size(T(0)))
	_, err := binary.Decode(data, binary.LittleEndian, []T(*p))
	return err
}
