GAME ?= games/lanterns
EFFORT ?= 20
TARGET := $(or $(CARGO_TARGET_DIR),target)
LUAU := bindings/src examples games player/session/src stdlib tests

# The linters are unoptimised builds, whose parsers need a deep stack.
lint format: export RUST_MIN_STACK := 268435456

# Clippy compiles the project's crates as it lints them, which spares a second pass over every library.
test lint fuzz: export RUSTC_WORKSPACE_WRAPPER := $(CURDIR)/.ci/clippy

.PHONY: run test lint format fuzz bench docs dist

# Plays GAME.
run:
	@.ci/install run
	cargo run --locked -- $(GAME)

# Everything that CI runs.
test: lint
	cargo test --locked --workspace --no-fail-fast

lint:
	@.ci/install test
	cargo fmt --all --check
	.tools/bin/stylua --check $(LUAU)
	.tools/bin/selene --config .config/selene.toml --pattern '**/*.lua*' -- $(LUAU)
	cargo build --locked --workspace --all-targets --no-default-features --features graphics-libraries
	cargo build --locked --workspace --all-targets

format:
	@.ci/install test
	cargo fmt --all
	.tools/bin/stylua $(LUAU)

# The property tests, EFFORT times as long. At 20, a bot plays each game for an hour of its time.
fuzz:
	@.ci/install test
	MARQUEE_EFFORT=$(EFFORT) cargo test --locked --workspace --no-fail-fast random -- --nocapture

# Times Marquee beside its peers, or only the PARTS named. Without the flag, GCC inlines none of Clay.
bench: export CFLAGS := -fno-semantic-interposition
bench:
	@.ci/install bench
	cargo build --locked --release --package marquee --package marquee-bench --bin player --bench peers
	cargo bench --locked --package marquee --package marquee-bench --bench peers -- $(PARTS)

# Remakes the manual's generated pages and its pictures.
docs:
	@.ci/install run
	UPDATE_DOCS=1 cargo test --locked --workspace --lib the_generated_files
	cargo build --locked
	.ci/pictures $(TARGET)/debug/player

# Writes a release's archive, for this system, into dist/.
dist:
	@.ci/install run
	cargo build --locked --release
	.ci/archive $(TARGET)/release/player dist
