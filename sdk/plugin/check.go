package plugin

import (
	"fmt"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// What a plugin returns is checked against what it was asked, before the host sees it.

func (r Reply) check(request Request) error {
	for i := range r.Sentences {
		if index := r.Sentences[i].Index; index != request.First+i {
			return fmt.Errorf("sentence %d came where sentence %d was due; answer every sentence, in order", index+1, request.First+i+1)
		}
	}
	if len(r.Sentences) > request.Count || len(r.Sentences) < request.Count && !r.End {
		return fmt.Errorf("%d sentences came for the %d asked; answer every sentence, with no frames if need be", len(r.Sentences), request.Count)
	}
	for i := range min(len(r.Sentences), len(request.Sentences)) {
		// An answer made of quotes alone has no length.
		if s, sent := &r.Sentences[i], request.Sentences[i].Length; s.Words == nil && s.Length != 0 && s.Length != sent {
			return fmt.Errorf("sentence %d has %d tokens, and its answer has %d; a system with its own tokens must give its words", s.Index+1, sent, s.Length)
		}
	}
	return nil
}

func checkAnnotated(sent, annotated []srl.Sentence) error {
	for i := range sent {
		count := 0
		for count < len(annotated) && annotated[count].Index == sent[i].Index {
			count++
		}
		if sent[i].Words != nil && (count != 1 || annotated[0].Length != sent[i].Length) {
			return fmt.Errorf("sentence %d came with its words, so it must come back as one sentence of the same length", sent[i].Index+1)
		}
		annotated = annotated[count:]
	}
	if len(annotated) > 0 {
		return fmt.Errorf("sentence %d is out of order, or was not asked for", annotated[0].Index+1)
	}
	return nil
}

func nonsense(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Err: fmt.Errorf("its answer is invalid: %w", err), Invalid: true}
}
