# make build TAGS=lpsolve adds the lp_solve back end, which needs cgo.
TAGS ?=
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
GO_BUILD = go build -trimpath -ldflags '-s -w -X github.com/rolecall-srl/rolecall/host.version=$(VERSION)'
GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
BENCH ?= Peer
FUZZTIME ?= 10m

.PHONY: build demo test lint bench fuzz dist models

build:
	CGO_ENABLED=$(if $(findstring lpsolve,$(TAGS)),1,0) $(GO_BUILD) -tags '$(TAGS)' -o bin/rolecall ./host/cmd/rolecall

demo: build
	bin/rolecall combine -c examples/demo/rolecall.toml --split test -o bin/demo.props
	@echo
	bin/rolecall label "The committee rejected the plan on Monday. Its chair said that the decision would save money."

test:
	go test -tags '$(TAGS)' ./...

lint:
	$(GOLANGCI_LINT) run --build-tags '$(TAGS)' ./...

# A benchmark whose peer is missing is skipped. docs/speed.md says how to name the peers:
# make bench SRL_EVAL=path/to/srl-eval.pl PYTHON=... SPACY_PYTHON=... TAGS=lpsolve
bench:
	SRL_EVAL='$(abspath $(SRL_EVAL))' go test -p 1 -tags '$(TAGS)' -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h ./... | grep -v '^\(?\|ok\|PASS\|go[oa]\|pkg\|cpu\)'

fuzz:
	for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit 1; done; done

dist:
	GO_BUILD="$(GO_BUILD)" scripts/dist.sh '$(or $(VERSION),devel)'

# UPSTREAM is a folder with the three public repositories, which are cloned if they are not there.
UPSTREAM ?= build/upstream
models: build
	scripts/models.sh '$(UPSTREAM)'
	$(MAKE) build
