ISOBYTE_HOME ?= $(HOME)/.cache/isobyte
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
NODE_MODULES = $(ISOBYTE_HOME)/javascript/node_modules
BIOME = $(NODE_MODULES)/.bin/biome lint --error-on-warnings
BINDINGS = cmd/isobyte/internal/bindings
JAVASCRIPT = $(wildcard templates/*/*.mjs $(BINDINGS)/js/*.mjs)
PAGE = cmd/isobyte/internal/playground/web
export CGO_ENABLED = 0

.PHONY: long-jobs example-target vectors sweep build tools test test-all platforms lint editors page codemirror playground prove proofs certificates mutate mutate-sample oracle faults record check-generated cross dist clean

build: ## Build ./isobyte
	go build -o isobyte ./cmd/isobyte

tools: ## Install the drivers and checkers that the tests use; TOOLS="wgpu lavapipe" picks some
	@scripts/tools.sh $(TOOLS)

test: ## Install the tools and run the tests; outside CI, a tool that cannot be had only skips its tests
	@$(MAKE) --no-print-directory -k tools $(PAGE)/node_modules || test "$$CI" != true
	scripts/test.sh -count=1 -timeout=60m ./...

test-all: ## The same with the slow tests, and the whole suite on each second opinion
	ISOBYTE_THOROUGH=1 $(MAKE) --no-print-directory test

platforms: ## Run the suite on other platforms and compilers, and save the certificates; PARTS="arm64 fxc" picks some
	scripts/platforms.sh $(PARTS)

# Cached findings name the files of the checkout that made them, so each checkout has caches of its own.
LINT_CACHE = $(ISOBYTE_HOME)/lint-cache/$(firstword $(shell pwd -P | cksum))
lint: export GOLANGCI_LINT_CACHE = $(LINT_CACHE)/golangci-lint
lint: editors page ## Run gofmt, go vet, golangci-lint and actionlint, and check go.mod, the JavaScript, the Python and the editor support
	@scripts/tools.sh lint actionlint javascript python
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Fix: gofmt -w $$unformatted"; exit 1; }
	go mod tidy -diff
	go vet ./...
	$(ISOBYTE_HOME)/lint/bin/golangci-lint run
	cd examples/llvm-target && go vet ./... && $(ISOBYTE_HOME)/lint/bin/golangci-lint run
	$(ISOBYTE_HOME)/actionlint/bin/actionlint .github/workflows/*.yml
	$(NODE_MODULES)/.bin/tsc --noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --target es2023 \
		--typeRoots $(NODE_MODULES)/@types,$(NODE_MODULES) --types node,@webgpu/types $(JAVASCRIPT)
	$(BIOME) $(JAVASCRIPT) $(BINDINGS)/testdata/js/*.mjs
	$(ISOBYTE_HOME)/python/bin/ruff check --no-cache --quiet $(BINDINGS) examples/dask
	$(ISOBYTE_HOME)/python/bin/mypy --strict --cache-dir $(LINT_CACHE)/mypy $(BINDINGS)/python

editors: editors/vscode/node_modules ## Lint and type-check the VS Code extension, and test its grammar
	@scripts/tools.sh javascript
	$(BIOME) editors/vscode/*.js
	cd editors/vscode && node_modules/.bin/tsc && node --test --test-reporter=dot

# The skipped rule takes Playwright's method innerText for the DOM's property.
page: $(PAGE)/node_modules ## Lint and type-check the playground's page, and check that its CodeMirror is not stale
	@scripts/tools.sh javascript
	$(BIOME) $(filter-out %/static/codemirror.js,$(wildcard $(PAGE)/*.js $(PAGE)/static/*.js))
	$(BIOME) --skip=performance/useDomNodeTextContent $(PAGE)/test
	cd $(PAGE) && node_modules/.bin/tsc && node bundle.js --check

codemirror: $(PAGE)/node_modules ## Bundle the playground's CodeMirror again
	cd $(PAGE) && node bundle.js

%/node_modules: %/package-lock.json
	@scripts/tools.sh node
	cd $* && npm ci --silent --no-audit --no-fund

playground: ## Build the playground's static folder as dist/playground
	rm -rf dist/playground
	go run ./cmd/isobyte playground --save dist/playground

mutate: ## Break each text of each target and the guard-removing passes, and expect the suite to fail; TARGETS="c passes" picks some
	go run ./gen/mutate -targets "$(TARGETS)"

mutate-sample: ## The same for a few mutants; SEED picks them
	go run ./gen/mutate -targets "$(or $(TARGETS),c msl spirv wgsl)" -sample 24 -seed $(or $(SEED),1)

oracle: ## Compare random .iso texts with the same programs in Go; TEXTS and SEED pick them
	go test -count=1 -timeout=2h -v ./internal/checks/oracle -run TestTextsAgreeWithGo -texts $(or $(TEXTS),20000) -seed $(or $(SEED),1)

faults: ## Run the programs that once went wrong or stalled a compiler, at their full size, on every target
	ISOBYTE_THOROUGH=1 go test -count=1 -timeout=60m ./cmd/isobyte -run TestFaults
	ISOBYTE_THOROUGH=1 go test -count=1 -timeout=60m ./ir/text -run TestChainsOnTargets -chain 1000

example-target: ## Run the whole suite on the LLVM IR target of examples/llvm-target, with clang
	@scripts/tools.sh compilers
	CI=true go -C examples/llvm-target test -count=1 -timeout=60m ./...

long-jobs: ## Sort, scan and select 2^28 words on every target that runs here; TARGET=ptx and WORDS=1000000 pick others
	go test -count=1 -timeout=2h -v ./examples -run 'TestSortScanAndSelect/.*/$(TARGET)' -words $(or $(WORDS),268435456)

vectors: ## Run the public test vectors in the folder VECTORS on every setup, as literals too
	ISOBYTE_THOROUGH=1 go test -count=1 -timeout=60m -v ./conformance/internal/runner -run TestPublicVectors -vectors "$(abspath $(VECTORS))"

sweep: ## Run each float operator and math function on 2^32 inputs; TARGET=c,ptx PARTS=fma,math FRACTION=256 pick some
	go run ./internal/checks/sweep -portable -targets $(or $(TARGET),c) -parts $(or $(PARTS),all) -fraction $(or $(FRACTION),1)

record: ## Record the API, the flags and a sample of each stored format; see docs/compatibility.md
	ISOBYTE_RECORD=1 go test -count=1 ./internal/checks/compat
	ISOBYTE_RECORD=1 go test -count=1 ./cmd/isobyte -run TestInterface

prove: ## Prove the rows with z3, and verify the record of that which the audit shows
	@scripts/tools.sh z3
	go run ./cmd/isobyte prove --check-record

proofs: ## Refresh that record, after a change to spec/ or templates/
	@scripts/tools.sh z3
	go run ./cmd/isobyte prove --write-record internal/evidence/proofs/record.json

certificates: tools ## Renew each certificate that this machine can; TARGETS="c wgsl" picks some
	go run ./cmd/isobyte conform --all --certificate certificates $(addprefix --target=,$(TARGETS))

# Go's compiler and the linters spend much of their time collecting garbage.
lint check-generated cross: export GOGC = 400

check-generated: ## Fail if a generated file is stale
	scripts/check-generated.sh

cross: ## Check that the tree builds for the other systems, and for arm64; unoptimized is quicker
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=-N -l -dwarf=false' ./...
	GOOS=windows GOARCH=amd64 go build -gcflags='all=-N -l -dwarf=false' ./...
	GOOS=js GOARCH=wasm go build -trimpath -gcflags='all=-N -l -dwarf=false' -o /dev/null ./cmd/isobyte/internal/playground/compiler

dist: ## Build the release archives into dist/
	scripts/dist.sh $(PLATFORMS)

clean:
	rm -rf isobyte dist
