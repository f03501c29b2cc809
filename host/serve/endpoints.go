package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/sdk/format"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// health labels a sentence, so it also restarts any plugin that has died.
func (s *server) health(r *http.Request, _ []byte) (any, error) {
	_, err := s.labeler.LabelText(r.Context(), "It works.")
	return map[string]any{"status": "ok", "version": host.Version(), "members": s.labeler.Members()}, err
}

type labelReply struct {
	Sentences []json.RawMessage            `json:"sentences"`
	Members   map[string][]json.RawMessage `json:"members,omitempty"` // each member's own frames for those sentences
}

// label takes one record of JSON Lines input, several, or a list of them, bare or under "sentences".
func (s *server) label(r *http.Request, body []byte) (any, error) {
	var wrapped struct{ Sentences json.RawMessage }
	if json.Unmarshal(body, &wrapped) == nil && wrapped.Sentences != nil {
		body = wrapped.Sentences
	}
	var answers []host.Answer
	for input, err := range host.Records(bytes.NewReader(body), "the request") {
		if err != nil {
			return nil, badRequest(err)
		}
		answers = append(answers, host.Answer{Input: input})
	}
	if err := s.answer(r, answers); err != nil {
		return nil, err
	}
	result := labelReply{[]json.RawMessage{}, map[string][]json.RawMessage{}}
	var errs []error
	encode := func(sentence srl.Sentence) json.RawMessage {
		line, err := host.AppendSentence(nil, format.JSONL, &sentence)
		errs = append(errs, err)
		return line
	}
	var members []string
	if r.URL.Query().Has("members") {
		members = s.labeler.Members()
	}
	for _, answer := range answers {
		for i, sentence := range answer.Sentences {
			result.Sentences = append(result.Sentences, encode(sentence))
			for member, name := range members {
				result.Members[name] = append(result.Members[name], encode(srl.Sentence{Length: sentence.Length, Frames: answer.Members[i][member]}))
			}
		}
	}
	return result, errors.Join(errs...)
}

func (s *server) answer(r *http.Request, answers []host.Answer) error {
	if err := s.labeler.Label(r.Context(), answers); err != nil {
		return err
	}
	for i := range answers {
		if err := answers[i].Err; err != nil {
			return badRequest(fmt.Errorf("input %d: %w", i+1, err))
		}
	}
	return nil
}

// An allenRequest is the input of AllenNLP's semantic role labeler.
type allenRequest struct{ Sentence *string }

var errNoSentence = badRequest(errors.New(`send {"sentence": "..."} to /predict, or a list of those to /predict_batch`))

func (s *server) predict(r *http.Request, body []byte) (any, error) {
	requests := make([]allenRequest, 1)
	if json.Unmarshal(body, &requests[0]) != nil {
		return nil, errNoSentence
	}
	predictions, err := s.predictAll(r, requests)
	if err != nil {
		return nil, err
	}
	return predictions[0], nil
}

func (s *server) predictBatch(r *http.Request, body []byte) (any, error) {
	var requests []allenRequest
	if json.Unmarshal(body, &requests) != nil {
		return nil, errNoSentence
	}
	return s.predictAll(r, requests)
}

func (s *server) predictAll(r *http.Request, requests []allenRequest) ([]json.RawMessage, error) {
	answers, predictions := make([]host.Answer, len(requests)), make([]json.RawMessage, len(requests))
	for i, request := range requests {
		if request.Sentence == nil {
			return nil, errNoSentence
		}
		answers[i].Input = &srl.Sentence{Text: *request.Sentence}
	}
	if err := s.answer(r, answers); err != nil {
		return nil, err
	}
	for i := range answers {
		whole := srl.Concatenate(answers[i].Sentences) // AllenNLP takes its whole input for one sentence
		for _, frame := range whole.Frames {
			for j := range frame.Arguments {
				frame.Arguments[j].Label = frame.Arguments[j].Label.Role().Long
			}
		}
		// Every verb gets a tag for every word, so the limits of one sentence apply.
		err := whole.Check()
		if err == nil {
			predictions[i], err = format.AllenNLP.Append(nil, &whole)
		}
		if err != nil {
			return nil, badRequest(err)
		}
	}
	return predictions, nil
}
