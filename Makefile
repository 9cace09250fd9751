# Needs Python 3.11 or later, Rust and make. Everything else goes into .venv.
PYTHON ?= python3
BIN := .venv/bin
ON_ALL_CORES := --numprocesses auto --dist worksteal -p no:benchmark
QUICK_TESTS := $(ON_ALL_CORES) -m "not slow"
TUNE := cargo run --release -p pazienza-engine --features tuning --example tune
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find rust -type f)
# The tests already fill every core, and NumPy's own threads would only wait for each other.
test-package test-oldest test-python: export OPENBLAS_NUM_THREADS := 1
# Or cargo would look for the job server of make.
unexport MAKEFLAGS MFLAGS
export DENO_NO_UPDATE_CHECK := 1
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python

.PHONY: demo test test-engine test-package test-oldest test-python test-sb3 lint mutants bench sweep figures results calibration weights wheel

demo: .venv/built
	for game in roman trumps-row montana addiction pyramid; do \
	    $(BIN)/pazienza simulate $$game --seeds 0..1000000 && \
	    $(BIN)/pazienza crosscheck $$game --seeds 0..100 || exit 1; \
	done

test: test-package test-engine

test-engine:
	cargo test --locked -p pazienza-engine

test-package: .venv/built .venv/group-test
	$(BIN)/pytest $(ON_ALL_CORES)

# The quick Python tests on the wheel, with each dependency at the oldest version that pyproject.toml allows.
test-oldest: wheel
	$(BIN)/python -c "import tomllib; p = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
	    print(*sum(p['optional-dependencies'].values(), p['dependencies']), sep='\n')" \
	    | sed 's/>=/==/' > .venv/oldest.txt
	$(call test_wheel,$(BIN)/python,--constraint .venv/oldest.txt,$(QUICK_TESTS))

# The same under another interpreter: make test-python WITH=python3.14
test-python: wheel
	$(call test_wheel,$(or $(WITH),$(error name an interpreter: make test-python WITH=python3.14)),,$(QUICK_TESTS))

# The tests of Stable-Baselines3, which `make test` skips because PyTorch takes several gigabytes.
test-sb3: wheel
	$(call test_wheel,$(BIN)/python,--group sb3,tests/docs/test_stable_baselines.py)

# Tests the wheel in an environment of the target's own. Takes the interpreter, pip's arguments and pytest's.
define test_wheel
$(1) -m venv --clear --without-pip .venv/$@
$(BIN)/pip --python .venv/$@ install --quiet --no-compile --group test $(2) dist/*.whl
.venv/$@/bin/python -m pytest $(3)
endef

lint: .venv/built .venv/group-test .venv/group-lint
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	# Clippy links nothing, so libFuzzer need not be built.
	CUSTOM_LIBFUZZER_PATH=/unused cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	$(BIN)/deno fmt --check
	$(BIN)/deno lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest pazienza._core

# Every planted fault of docs/crosscheck.md. The tests try a sample. For one file: make mutants FILES=_pyramid.py
mutants: .venv/built
	$(BIN)/python tests/support/mutants.py $(FILES)

bench: .venv/built .venv/group-test
	$(BIN)/pytest benches --benchmark-columns=median,max,rounds --benchmark-sort=name

# Every public call beside its nearest quicker relative. For some of them: make sweep NAMES=Replay RULES=Roman
sweep: export PAZIENZA_VECTOR_PATH := avx2
sweep: .venv/built .venv/group-test
	PYTHONPATH=benches:fuzz $(BIN)/python -m sweep "$(NAMES)" "$(RULES)"

# The tables of speed and memory and the chart in docs/results.md, and the README's table.
figures: export PAZIENZA_VECTOR_PATH := avx2
figures: .venv/built .venv/group-figures
	$(BIN)/python benches/figures.py
	$(BIN)/python benches/best.py
	$(BIN)/python benches/footprint.py

# The table of win rates in docs/results.md.
results: .venv/built
	$(BIN)/python benches/results.py

# The table of claimed and real chances in docs/results.md.
calibration: .venv/built
	$(BIN)/python benches/calibration.py

# What the searches have learnt. Each file builds on those before it.
weights: .venv/pip
	for game in montana trumps-row; do \
	    for model in "" -value-fair -value-advice; do echo $$game$$model $$game-fixed-suits$$model; done; \
	    echo $$game-search-gain; \
	done | xargs -n 1 $(TUNE)
	for model in value-fair value-advice; do echo addiction-$$model addiction-locked-$$model; done \
	    | xargs -n 1 $(TUNE)
	$(TUNE) roman
	$(TUNE) roman-any-time
	for redeals in 0 1 2; do echo pyramid-$$redeals pyramid-deck-$$redeals; done | xargs -n 1 $(TUNE)
	$(TUNE) pyramid-calibration

wheel: .venv/group-build
	rm -f dist/*.whl
	$(BIN)/maturin build --release --locked --out dist

.venv/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

.venv/group-%: pyproject.toml .venv/pip
	$(BIN)/pip install --quiet --group $*
	touch $@

.venv/built: pyproject.toml $(RUST_SOURCES) .venv/group-build
	VIRTUAL_ENV="$(CURDIR)/.venv" $(BIN)/maturin develop --release --locked --extras web
	touch $@

.PRECIOUS: .venv/group-%
