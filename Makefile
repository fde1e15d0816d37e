# `make build` and `make test` need only Go. Any other target says what more it needs.

VERSION     ?= $(patsubst v%,%,$(shell git describe --tags --always --dirty 2>/dev/null))
# -funcalign keeps the head of the dispatch loop from straddling two cache lines by chance.
GO_BUILD    := CGO_ENABLED=0 go build -trimpath -ldflags '-funcalign=64 $(if $(VERSION),-X main.version=$(VERSION))'
PLATFORMS   := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
ARCHIVES    := $(addprefix archive-,$(PLATFORMS))
STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
SHA256      := $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

SUITES   ?=
RUNS     ?= 3
DURATION ?= 1m

.PHONY: build test checkptr race lint typecheck clients bench soak fuzz vsix dist clean $(ARCHIVES)

build:
	$(GO_BUILD) -o bin/ ./cmd/jishi

test:
	go test ./...

# The VM's tests again, with every use of unsafe checked as it runs.
checkptr:
	go test -gcflags=all=-d=checkptr ./vm/...
	go test -gcflags=all=-d=checkptr ./conformance -run 'TestScripts/(language|builtins)'

# Needs a C compiler.
race:
	go test -race ./debug/...

lint:
	@files=$$(gofmt -l $$(git ls-files --cached --others --exclude-standard '*.go')) && \
		test -z "$$files" || { echo "gofmt objects to: $$files"; exit 1; }
	go vet ./...
	go run $(STATICCHECK) ./...
	@go build -gcflags=-m ./vm 2>&1 | grep 'loop.go.*inlining call to .*KnownChar' >/dev/null || \
		{ echo "the dispatch loop has grown too big for Go to inline its helpers"; exit 1; }

# Needs mypy and npm. Every npm package in the tree has a typecheck script.
typecheck:
	mypy --strict --cache-dir=/dev/null $$(git ls-files '*.py')
	for lock in $$(git ls-files '*/package-lock.json'); do \
		(cd $$(dirname $$lock) && npm ci --no-audit --no-fund && npm run typecheck) || exit; \
	done

# Needs npm. Tests the binary with protocol clients that others wrote, and the editor's extension.
clients: build
	for lock in $$(git ls-files '*/package-lock.json'); do \
		(cd $$(dirname $$lock) && npm ci --no-audit --no-fund && npm test) || exit; \
	done

# make bench SUITES="workloads heldout" RUNS=5. PYTHON= and LUA= name peers that are not on PATH.
bench: build
	go run ./conformance/bench --runs $(RUNS) $(SUITES)

# Random programs on both executors: make soak DURATION=10m.
soak:
	JISHI_SOAK=$(DURATION) go test -count=1 -timeout=0 ./conformance -run TestRandomPrograms

# Every fuzz target in turn, each for DURATION.
fuzz:
	@for package in $$(go list ./...); do \
		targets=$$(go test -list '^Fuzz' $$package) || exit; \
		for target in $$(echo "$$targets" | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(DURATION) -fuzzminimizetime 20x $$package || exit; \
		done; \
	done

# Needs Node 22.
vsix:
	mkdir -p dist
	cd debug/vscode && npm run package -- --out ../../dist/jishi.vsix

# Needs git, which unlike zip always marks the Chinese file names as UTF-8. The manual is that of HEAD.
dist: $(ARCHIVES)
	cd dist && $(SHA256) jishi-$(VERSION)-*.tar.gz jishi-$(VERSION)-*.zip > SHA256SUMS

$(ARCHIVES): name = jishi-$(VERSION)-$*
$(ARCHIVES): archive-%:
	GOOS=$(firstword $(subst -, ,$*)) GOARCH=$(lastword $(subst -, ,$*)) $(GO_BUILD) -o dist/$(name)/ ./cmd/jishi
	git -c tar.umask=022 archive -o dist/$(name).$(if $(filter windows-%,$*),zip,tar.gz) --prefix=$(name)/ \
		--add-file dist/$(name)/jishi* HEAD README.md CHANGELOG.md docs examples
	rm -r dist/$(name)

clean:
	rm -rf bin dist
