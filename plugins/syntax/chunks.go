package syntax

import (
	"slices"

	"github.com/rolecall-srl/rolecall/sdk/srl"
)

// A token's chunk class is outside, or a chunk's type after a mark for its first token or a later one.
const outside, begins, continues = "O", "B", "I"

func chunkClasses(chunks []srl.Phrase, length int) []string {
	classes := slices.Repeat([]string{outside}, length)
	for _, chunk := range chunks {
		classes[chunk.Start] = begins + chunk.Type
		for i := chunk.Start + 1; i < chunk.End; i++ {
			classes[i] = continues + chunk.Type
		}
	}
	return classes
}

// chunksOf starts a chunk wherever a class cannot continue the one before.
func chunksOf(classes []string) []srl.Phrase {
	chunks := make([]srl.Phrase, 0, len(classes)/2+1)
	for i, class := range classes {
		mark, name, last := class[:1], class[1:], len(chunks)-1
		switch {
		case mark == continues && last >= 0 && chunks[last].End == i && chunks[last].Type == name:
			chunks[last].End++
		case mark != outside:
			chunks = append(chunks, srl.Phrase{Type: name, Span: srl.Span{Start: i, End: i + 1}})
		}
	}
	return chunks
}
