package linear

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/rolecall-srl/rolecall/internal/feature"
	"github.com/rolecall-srl/rolecall/internal/learn/sparse"
)

// A Model holds each weight as a signed multiple of Unit. The first features
// have wide rows, with a byte for each class, and the rest have narrow rows,
// which name a few classes. Rows of fixed size are summed with no branch to mispredict.
type Model struct {
	Index   *feature.Index
	Classes int
	Unit    float32
	Wide    []byte // weights plus offset, each row padded to whole words
	Narrow  []byte // a class and then its weight, pairs times to a row
}

const (
	lanes  = 8 // bytes in a word
	offset = 128
	pairs  = 4
	// maxRows is how many wide rows can be summed in 16 bits.
	maxRows = math.MaxUint16 / math.MaxUint8
)

// Pruning drops each weight below smallWeight, and each feature with none as large as tellingWeight.
const smallWeight, tellingWeight = 0.07, 0.15

func (m *Model) width() int { return (m.Classes + lanes - 1) / lanes * lanes }

// compile scales, rounds and prunes the weights.
func (t *trainer) compile(index *feature.Index, scale float32) *Model {
	largest := float32(smallWeight)
	for _, row := range t.rows {
		for _, w := range row {
			largest = max(largest, w.value, -w.value)
		}
	}
	step := largest / math.MaxInt8
	m := &Model{Classes: t.classes, Unit: step * scale}
	var wideKeys, narrowKeys []feature.Key
	var kept []byte
	for id, row := range t.rows {
		if !slices.ContainsFunc(row, func(w weight) bool { return math.Abs(float64(w.value)) >= tellingWeight }) {
			continue
		}
		kept = kept[:0]
		for _, w := range row {
			if math.Abs(float64(w.value)) >= smallWeight {
				kept = append(kept, w.class, byte(int8(math.Round(float64(w.value/step)))))
			}
		}
		switch {
		case len(kept) <= 2*pairs && m.Classes > lanes:
			narrowKeys = append(narrowKeys, index.Keys()[id])
			m.Narrow = append(append(m.Narrow, kept...), make([]byte, 2*pairs-len(kept))...)
		default:
			wideKeys = append(wideKeys, index.Keys()[id])
			wide := bytes.Repeat([]byte{offset}, m.width())
			for i := 0; i < len(kept); i += 2 {
				wide[kept[i]] += kept[i+1]
			}
			m.Wide = append(m.Wide, wide...)
		}
	}
	m.Index = feature.NewIndex(append(wideKeys, narrowKeys...))
	return m
}

// Check refuses a stored model whose parts do not fit together.
func (m *Model) Check() error {
	if m.Index == nil || m.Classes < 1 || m.Classes > sparse.MaxClasses ||
		len(m.Wide) != (m.Index.Len()-len(m.Narrow)/(2*pairs))*m.width() {
		return errors.New("the linear model's tables do not fit together")
	}
	return nil
}

type scorer struct {
	*Model
	wide       int32 // features with wide rows
	ids, rows  []int32
	base, sums [sparse.MaxClasses + 1]int32
	scores     []float32
}

// NewScorer returns a scorer for one goroutine.
func (m *Model) NewScorer() sparse.Scorer {
	return &scorer{Model: m, wide: int32(len(m.Wide) / m.width()), scores: make([]float32, m.Classes)}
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
	ids := s.Index.Append(s.ids[:0], keys)
	rows := slices.Grow(s.rows[:0], len(ids))[:len(ids)]
	s.ids, s.rows = ids, rows
	wide, narrow := 0, 0 // sorted into rows and ids, again with no branch
	for _, id := range ids {
		rows[wide], ids[narrow] = id, id-s.wide
		isWide := int(uint32(id-s.wide) >> 31)
		wide, narrow = wide+isWide, narrow+1-isWide
	}
	for _, id := range ids[:narrow] {
		row := (*[2 * pairs]byte)(s.Narrow[2*pairs*int(id):])
		sums[row[0]] += int32(int8(row[1]))
		sums[row[2]] += int32(int8(row[3]))
		sums[row[4]] += int32(int8(row[5]))
		sums[row[6]] += int32(int8(row[7]))
	}
	for from := 0; from < wide; from += maxRows {
		s.addWide(sums[:], rows[from:min(wide, from+maxRows)])
	}
}

// addWide sums eight classes at a time, as the 16-bit lanes of two words.
func (s *scorer) addWide(sums []int32, rows []int32) {
	const alternate = 0x00ff00ff00ff00ff
	width, bias := s.width(), int32(offset*len(rows))
	for class := 0; class < width; class += lanes {
		var even, odd uint64
		column := s.Wide[class:]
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
