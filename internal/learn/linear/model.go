package linear

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
	"github.com/rolecall-srl/rolecall/internal/modelfile"
)

// A Model holds each weight as a signed multiple of Unit. The first features
// have dense rows, with a byte for each class. The rest list their classes.
type Model struct {
	Index   *feature.Index
	Classes int
	Unit    float32
	Dense   []byte                   // rows of weights plus 128, padded to whole words
	Ends    modelfile.Packed[uint32] // of each later feature's pairs, after a 0
	Pairs   []byte                   // a class, then its weight
}

const (
	lanes  = 8 // bytes in a word
	offset = 128
	// maxRows is how many dense rows can be summed in 16 bits.
	maxRows = math.MaxUint16 / math.MaxUint8
)

var Smallest = 0.04

func (m *Model) width() int { return (m.Classes + lanes - 1) / lanes * lanes }

// compile scales, rounds and prunes the weights.
func (t *trainer) compile(index *feature.Index, scale float32) *Model {
	largest := float32(Smallest)
	for _, row := range t.rows {
		for _, w := range row {
			largest = max(largest, w.value, -w.value)
		}
	}
	step := largest / math.MaxInt8
	m := &Model{Classes: t.classes, Unit: step * scale, Ends: []uint32{0}}
	var denseKeys, sparseKeys []feature.Key
	var pairs []byte
	for id, row := range t.rows {
		pairs = pairs[:0]
		for _, w := range row {
			if level := int8(math.Round(float64(w.value / step))); level != 0 && math.Abs(float64(w.value)) >= Smallest {
				pairs = append(pairs, w.class, byte(level))
			}
		}
		switch {
		case len(pairs) == 0:
		case len(pairs) > m.width()/2:
			denseKeys = append(denseKeys, index.Keys()[id])
			start := len(m.Dense)
			for range m.width() {
				m.Dense = append(m.Dense, offset)
			}
			for i := 0; i < len(pairs); i += 2 {
				m.Dense[start+int(pairs[i])] += pairs[i+1]
			}
		default:
			sparseKeys = append(sparseKeys, index.Keys()[id])
			m.Pairs = append(m.Pairs, pairs...)
			m.Ends = append(m.Ends, uint32(len(m.Pairs)))
		}
	}
	m.Index = feature.NewIndex(append(denseKeys, sparseKeys...))
	return m
}

// Check refuses a stored model whose parts do not fit together.
func (m *Model) Check() error {
	ok := m.Index != nil && m.Classes > 0 && m.Classes <= sparse.MaxClasses && len(m.Ends) > 0 &&
		len(m.Dense) == (m.Index.Len()+1-len(m.Ends))*m.width()
	for i := 1; ok && i < len(m.Ends); i++ {
		ok = m.Ends[i-1] <= m.Ends[i] && int(m.Ends[i]) <= len(m.Pairs)
	}
	if !ok {
		return errors.New("the linear model's tables do not fit together")
	}
	return nil
}

type scorer struct {
	*Model
	dense      int32 // features with dense rows
	ids, rows  []int32
	base, sums [sparse.MaxClasses + 1]int32
	scores     []float32
}

// NewScorer returns a scorer for one goroutine.
func (m *Model) NewScorer() sparse.Scorer {
	return &scorer{Model: m, dense: int32(len(m.Dense) / m.width()), scores: make([]float32, m.Classes)}
}

func (s *scorer) Set(keys []feature.Key) {
	clear(s.base[:s.width()])
	s.add(&s.base, keys)
}

func (s *scorer) Scores(extra []feature.Key) []float32 {
	copy(s.sums[:], s.base[:s.width()])
	s.add(&s.sums, extra)
	for class := range s.scores {
		s.scores[class] = float32(s.sums[class]) * s.Unit
	}
	return s.scores
}

func (s *scorer) add(sums *[sparse.MaxClasses + 1]int32, keys []feature.Key) {
	s.ids, s.rows = s.Index.Append(s.ids[:0], keys), s.rows[:0]
	for _, id := range s.ids {
		if id < s.dense {
			s.rows = append(s.rows, id)
			continue
		}
		pairs := s.Pairs[s.Ends[id-s.dense]:s.Ends[id-s.dense+1]]
		for i := 1; i < len(pairs); i += 2 {
			sums[pairs[i-1]] += int32(int8(pairs[i]))
		}
	}
	for from := 0; from < len(s.rows); from += maxRows {
		s.addDense(sums[:], s.rows[from:min(len(s.rows), from+maxRows)])
	}
}

// addDense sums eight classes at a time, as the 16-bit lanes of two words.
func (s *scorer) addDense(sums []int32, rows []int32) {
	const alternate = 0x00ff00ff00ff00ff
	width, bias := s.width(), int32(offset*len(rows))
	for class := 0; class < width; class += lanes {
		var even, odd uint64
		column := s.Dense[class:]
		for _, row := range rows {
			at := int(row) * width
			word := binary.LittleEndian.Uint64(column[at : at+lanes])
			even += word & alternate
			odd += word >> 8 & alternate
		}
		for lane := class; lane < class+lanes; lane += 2 {
			sums[lane] += int32(uint16(even)) - bias
			sums[lane+1] += int32(uint16(odd)) - bias
			even, odd = even>>16, odd>>16
		}
	}
}
