// An SRL system for rolecall. Change label, then run "go build" again.
package main

import (
	"github.com/rolecall-srl/rolecall/sdk/plugin"
	"github.com/rolecall-srl/rolecall/sdk/srl"
)

func main() {
	// Add srl.Tags or srl.Trees to Needs to be sent syntax too.
	plugin.Serve(plugin.Func(plugin.Description{Name: "neighbors", Needs: srl.Words | srl.Targets}, label))
}

// label calls the word before each predicate its agent, and the two after it its
// theme. Tokens count from 0, and a span's end is exclusive.
func label(sentence srl.Sentence) ([]srl.Frame, error) {
	var frames []srl.Frame
	for _, target := range sentence.Frames {
		p := target.Predicate
		frame := srl.Frame{Predicate: p}
		if p > 0 {
			frame.Arguments = append(frame.Arguments, srl.Argument{Label: "A0", Span: srl.Span{Start: p - 1, End: p}, Prob: new(0.4)})
		}
		if p+1 < len(sentence.Words) {
			frame.Arguments = append(frame.Arguments, srl.Argument{Label: "A1", Span: srl.Span{Start: p + 1, End: min(p+3, len(sentence.Words))}, Prob: new(0.2)})
		}
		frames = append(frames, frame)
	}
	return frames, nil
}
