TAGS ?=
CGO := $(if $(filter lpsolve,$(TAGS)),1,0)

.PHONY: build
build:
	CGO_ENABLED=$(CGO) go build -trimpath -tags '$(TAGS)' -o bin/rolecall ./host/cmd/rolecall
