# Needs Python 3.11 or later, Rust and make. Everything else goes into .venv.
PYTHON ?= python3
BIN := .venv/bin
# What `make wheels` builds. The first Python's wheel serves every later one that has a GIL.
TARGETS := x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-unknown-linux-musl aarch64-unknown-linux-musl \
    x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-gnu sdist
PYTHONS := python3.11 python3.14t python3.15t
# Cargo's profile for those wheels, and for the wheels of test-arm and test-free-threaded.
PROFILE := release
BUILD := $(BIN)/maturin build --locked --profile $(PROFILE)
ON_ALL_CORES := --numprocesses auto --dist worksteal -p no:benchmark
QUICK_TESTS := $(ON_ALL_CORES) -m "not slow"
TUNE := cargo run --release -p pazienza-engine --features tuning --example tune
WHEEL := target/wheels/*.whl
WITH_RUST := bash platforms/with-rust
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find rust -type f)
# The tests already fill every core, and NumPy's own threads would only wait for each other.
test-package test-oldest test-python test-free-threaded: export OPENBLAS_NUM_THREADS := 1
# Or cargo would look for the job server of make.
unexport MAKEFLAGS MFLAGS
export DENO_NO_UPDATE_CHECK := 1
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python
# maturin looks for zig in the first Python on the path.
wheel-% test-arm: export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-engine test-package test-oldest test-python test-free-threaded test-sb3 test-arm check-platforms
.PHONY: lint mutants bench sweep figures results calibration weights wheel wheels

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
OLDEST := $(BIN)/python
test-oldest: wheel
	$(BIN)/python -c "import tomllib; p = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
	    print(*sum(p['optional-dependencies'].values(), p['dependencies']), sep='\n')" \
	    | sed 's/>=/==/' > .venv/oldest.txt
	$(call test_wheel,$(OLDEST),--constraint .venv/oldest.txt $(WHEEL),$(QUICK_TESTS))

# The same under another interpreter: make test-python WITH=python3.14
test-python: wheel
	$(call test_wheel,$(or $(WITH),$(error name an interpreter: make test-python WITH=python3.14)),$(WHEEL),$(QUICK_TESTS))

# The same without the GIL, which takes a wheel of its own.
FREE_THREADED := python3.14t
test-free-threaded: .venv/group-build
	rm -rf target/$@
	$(BUILD) --interpreter $(FREE_THREADED) --out target/$@
	$(call test_wheel,$(FREE_THREADED),target/$@/*.whl,$(QUICK_TESTS))

# The tests of Stable-Baselines3, which `make test` skips because PyTorch takes several gigabytes.
test-sb3: wheel
	$(call test_wheel,$(BIN)/python,--group sb3 $(WHEEL),tests/docs/test_stable_baselines.py)

# Tests a wheel in an environment of the target's own. Takes the interpreter, pip's arguments and pytest's.
define test_wheel
$(1) -m venv --clear --without-pip .venv/$@
$(BIN)/pip --python .venv/$@ install --quiet --no-compile --group test $(2)
.venv/$@/bin/python -m pytest $(3)
endef

# Under qemu, the engine's vector code must pass its tests, and the Arm wheel must give the answers of x86-64.
ARM := aarch64-unknown-linux-gnu
ARM_TOOLS := $(CURDIR)/.venv/arm-tools
QEMU := $(ARM_TOOLS)/bin/qemu-execve-aarch64 -L $(ARM_TOOLS)/aarch64-conda-linux-gnu/sysroot \
    -E LD_LIBRARY_PATH=$(CURDIR)/.venv/arm-python/lib
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER := $(QEMU)
test-arm: .venv/built .venv/group-wheels .venv/conda-arm-tools .venv/conda-arm-python
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$(ARM_TOOLS)/bin/aarch64-conda-linux-gnu-gcc \
	    $(WITH_RUST) $(ARM) cargo test --locked -p pazienza-engine --lib --test conformance -- lane simd vector_path
	rm -rf target/$@
	$(WITH_RUST) $(ARM) $(BUILD) --zig --out target/$@
	$(BIN)/pip install --quiet --no-compile --target target/$@/site --only-binary :all: --python-version 3.14 \
	    --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 target/$@/*.whl
	$(BIN)/python platforms/answers.py > target/$@/x86-64.txt
	PYTHONPATH=target/$@/site $(QEMU) .venv/arm-python/bin/python platforms/answers.py > target/$@/arm.txt
	diff target/$@/x86-64.txt target/$@/arm.txt

# The systems that cannot run here must at least compile.
check-platforms: .venv/pip
	$(WITH_RUST) aarch64-apple-darwin cargo check --locked --workspace
	$(WITH_RUST) x86_64-pc-windows-msvc cargo check --locked --workspace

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

# A wheel for this machine alone, which the tests install.
wheel: .venv/group-build
	rm -f $(WHEEL)
	$(BIN)/maturin build --release --locked

# What a release ships. For some of it: make wheels TARGETS=aarch64-apple-darwin PYTHONS=python3.11
wheels: $(TARGETS:%=wheel-%)

# Cargo locks its folder, so each target has its own, and `make --jobs` can build several at once.
wheel-%: .venv/group-wheels
	$(WITH_RUST) $* $(BUILD) --zig --target-dir target/$@ --interpreter $(PYTHONS) --out dist
	$(if $(filter %-musl,$*),bash platforms/name-musl $(*:-unknown-linux-musl=))

wheel-sdist: .venv/group-build
	$(BIN)/maturin sdist --out dist

.venv/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

.venv/group-%: pyproject.toml .venv/pip
	$(BIN)/pip install --quiet --group $*
	touch $@

# Each of these installs programs from conda-forge into .venv/NAME.
.venv/conda-arm-tools: PACKAGES := qemu-execve-aarch64 gcc_impl_linux-aarch64
.venv/conda-arm-python: PACKAGES := --platform linux-aarch64 python=3.14
.venv/conda-patchelf: PACKAGES := patchelf
.venv/conda-oldest: PACKAGES := python=3.11.0
.venv/conda-newest: PACKAGES := python
.venv/conda-free-threaded: PACKAGES := python-freethreading=3.14
.venv/conda-rust: PACKAGES := rust=1.94 rust-src \
    $(addprefix rust-std-,$(ARM) aarch64-apple-darwin x86_64-apple-darwin x86_64-pc-windows-msvc)
.venv/conda-%: | .venv/pip
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/$*" --override-channels -c conda-forge $(PACKAGES)
	touch $@

.venv/built: pyproject.toml $(RUST_SOURCES) .venv/group-build
	VIRTUAL_ENV="$(CURDIR)/.venv" $(BIN)/maturin develop --release --locked --extras web
	touch $@

.PRECIOUS: .venv/group-%
