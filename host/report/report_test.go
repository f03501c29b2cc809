package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rolecall-srl/rolecall/host"
	"github.com/rolecall-srl/rolecall/host/builtin"
	"github.com/rolecall-srl/rolecall/host/internal/sample"
	"github.com/rolecall-srl/rolecall/host/outfile"
	"github.com/rolecall-srl/rolecall/host/report"
	"github.com/rolecall-srl/rolecall/host/study"
)

var h host.Host

func TestMain(m *testing.M) {
	h.Launcher = builtin.Main()
	os.Exit(m.Run())
}

func TestThePageInABrowser(t *testing.T) {
	const hostile = `</script><img src=x onerror=alert(1)>`
	p := sample.Project(t, 100, 60, 0.3, 0.4, 0.4)
	p.Systems[0].Name = hostile
	gold := sample.Gold(60, uint64(len("test")))
	gold[6].Words[0] = hostile
	sample.Write(t, p.Splits["test"].Corpus, gold)
	s, err := study.Open(t.Context(), &h, host.Job{Project: p}, "test")
	if err != nil {
		t.Fatal(err)
	}
	r, err := report.New(t.Context(), s, []string{"-c", "my project.toml"}, h.Step)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := outfile.Write(path, r.WriteHTML); err != nil {
		t.Fatal(err)
	}
	ensemble := r.Scale.Rows[len(r.Scale.Rows)-1]
	for _, row := range r.Scale.Rows {
		if row.Method == r.Answer.Method && row.K == len(r.Answer.Members) {
			ensemble = row
		}
	}
	evaluate := sample.Browse(t, "file://"+path)
	const show = `const set = (id, value, event) => { const e = document.getElementById(id); e.value = value; e.dispatchEvent(new Event(event)); };
		const count = (kind, text = "") => { set("filter", kind, "change"); set("search", text, "input"); return parseInt(document.getElementById("count").textContent); };`
	for script, want := range map[string]any{
		`return document.querySelectorAll("img").length`:                                       0,
		`return document.querySelector("#members td").textContent`:                             hostile,
		`return document.querySelectorAll(".chart svg").length`:                                3,
		`return document.getElementById("command").textContent.includes("'my project")`:        true,
		show + `return count("all")`:                                                           60,
		show + `return count("wrong")`:                                                         60 - ensemble.Outcome.Perfect,
		show + `return count("fixed") > count("broke") && count("fixed") < 60`:                 true,
		show + `count("all", "onerror"); return document.querySelector(".word").innerText`:     hostile,
		show + `count("all"); more.click(); return document.querySelectorAll(".frame").length`: 20,
	} {
		if got := evaluate(script); got != fmt.Sprint(want) {
			t.Errorf("%s\ngot %s, want %v", script, got, want)
		}
	}
}
