package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A labelPrinter writes answers as they come.
type labelPrinter struct {
	app                    *app
	out                    io.Writer
	format                 *format.Format // nil for text to read
	records, colour, eager bool
	done, failed           int
	buffer                 []byte
}

func (p *labelPrinter) chooseFormat(out outputFlags) (err error) {
	if out.format == "text" {
		return nil
	} else if p.records {
		p.format = format.JSONL
	}
	p.format, err = out.chosenFormat(p.format)
	return err
}

func (p *labelPrinter) print(answers []host.Answer) (err error) {
	p.buffer = p.buffer[:0]
	for i := 0; i < len(answers) && err == nil; i++ {
		p.done++
		if err = p.append(&answers[i]); err != nil && p.records && !errors.Is(err, os.ErrNotExist) {
			err = p.appendFailure(&answers[i], err)
		}
	}
	p.app.Step("labelling", p.done, 0)
	_, writeErr := p.out.Write(p.buffer)
	if buffered, ok := p.out.(interface{ Flush() error }); ok && p.eager && writeErr == nil {
		writeErr = buffered.Flush()
	}
	return cmp.Or(err, writeErr)
}

func (p *labelPrinter) append(answer *host.Answer) (err error) {
	if answer.Err != nil {
		return answer.Err
	}
	if answer.Sentences == nil && p.records && p.format == format.JSONL { // the record's id must not vanish
		answer.Sentences = []srl.Sentence{{ID: answer.Input.ID, Words: []string{}, Frames: []srl.Frame{}}}
	}
	for i := 0; i < len(answer.Sentences) && err == nil; i++ {
		if p.format == nil {
			p.buffer = appendReadable(p.buffer, &answer.Sentences[i], p.colour)
		} else {
			p.buffer, err = host.AppendSentence(p.buffer, p.format, &answer.Sentences[i])
		}
	}
	return err
}

var sentenceNumber = regexp.MustCompile(`^sentence \d+`)

// appendFailure stands in for a bad record. Its place goes to standard error
// only, so that the output is the same however the input is partitioned.
func (p *labelPrinter) appendFailure(answer *host.Answer, cause error) error {
	p.failed++
	if p.app.Notef("record %d: %v", p.done, cause); p.format != format.JSONL {
		return nil
	}
	if placed := (*format.Error)(nil); errors.As(cause, &placed) {
		cause = placed.Err
	}
	line, err := json.Marshal(struct {
		ID    json.RawMessage `json:"id,omitempty"`
		Error string          `json:"error"`
	}{answer.Input.ID, sentenceNumber.ReplaceAllString(cause.Error(), "the sentence")})
	p.buffer = append(append(p.buffer, line...), '\n')
	return err
}
