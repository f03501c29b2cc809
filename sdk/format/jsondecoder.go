package format

import (
	"github.com/valyala/fastjson"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A jsonDecoder turns one JSON record, of any format, into its sentences.
type jsonDecoder struct {
	jsonValues
	sentences []srl.Sentence
	returned  int // how many of them

	frames    srl.Arena[srl.Frame]
	arguments srl.Arena[srl.Argument]
	probs     srl.Arena[float64]
}

// add returns a new sentence to fill in before the next call.
func (d *jsonDecoder) add() *srl.Sentence {
	d.sentences = append(d.sentences, srl.Sentence{})
	return &d.sentences[len(d.sentences)-1]
}

func (r *Reader) parseJSON(s *srl.Sentence) error {
	d := &r.decoder
	for d.returned == len(d.sentences) {
		record, err := r.records.next()
		if err != nil {
			return err
		}
		owner := ownerOf(record)
		if r.Format == nil {
			if r.Format = owner; owner == nil {
				r.Format = JSONL
			}
		}
		d.sentences, d.returned, d.err = d.sentences[:0], 0, nil
		if owner != nil && owner != r.Format && !r.Format.owns(record) {
			// Read on, its roles would be dropped without a word.
			d.failf("this record is %s, not %s; name that format, and keep to one in a file", owner.Name, r.Format.Name)
		} else {
			r.Format.decode(d, record)
		}
		if d.err != nil {
			d.returned = len(d.sentences)
			return r.in.errorAt(r.in.sentenceLine, "%w", d.err)
		}
	}
	d.sentences[d.returned].Index = s.Index
	*s = d.sentences[d.returned]
	d.returned++
	return nil
}

// ownerOf returns the format whose roles a record holds, or nil if it has none.
func ownerOf(record *fastjson.Value) *Format {
	for _, f := range Formats {
		if f.owns != nil && f.owns(record) {
			return f
		}
	}
	return nil
}
