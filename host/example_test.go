package host_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/combine"
	"github.com/rolecall-srl/rolecall/host/project"
)

func ExampleHost_Score() {
	var h host.Host
	results, err := h.Score(context.Background(), host.Scoring{
		Gold:      "../examples/demo/test.jsonl",
		Predicted: []string{"../examples/demo/outputs/careful.test.props"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 %.2f\n", results[0].Overall.F1())
	// Output: F1 88.55
}

func ExampleHost_Combine() {
	h := host.Host{Launcher: builtin.Main()} // first thing in main
	p, err := project.Load("../examples/demo/rolecall.toml")
	if err != nil {
		log.Fatal(err)
	}
	job := host.Job{Project: p, Split: "test", Settings: combine.Settings{Method: "vote"}}
	summary, err := h.Combine(context.Background(), job, host.Output{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 %.2f, %+.2f over %s\n", summary.Ensemble.F1, summary.Gain.Value, summary.Best)
	// Output: F1 94.37, +5.82 over careful
}

func ExampleLabeler() {
	h := host.Host{Launcher: builtin.Main()} // first thing in main
	combiner, err := builtin.Combiner()
	if err != nil {
		log.Fatal(err)
	}
	labeler, err := h.NewLabeler(context.Background(), host.Job{Project: host.ShippedProject(combiner), Model: combiner})
	if err != nil {
		log.Fatal(err)
	}
	defer labeler.Close()
	sentences, err := labeler.LabelText(context.Background(), "The committee rejected the plan on Monday.")
	if err != nil {
		log.Print(err)
		return
	}
	for _, argument := range sentences[0].Frames[0].Arguments {
		fmt.Println(argument.Label, sentences[0].Words[argument.Start:argument.End])
	}
	// Output:
	// ARG0 [The committee]
	// V [rejected]
	// ARG1 [the plan]
	// ARGM-TMP [on Monday]
}
