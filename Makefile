GAME ?= games/lanterns
EFFORT ?= 20
TARGET := $(or $(CARGO_TARGET_DIR),target)
RUNTIMES := $(abspath $(TARGET)/runtimes)
WINDOWS := x86_64-pc-windows-gnu
WEB := wasm32-unknown-emscripten
# How hard the web player's linker works. -O1 takes seconds, and makes a larger player.
WEB_LINK ?= -Oz
LUAU := bindings/src examples games player/session/src stdlib tests

# The linters are unoptimised builds, whose parsers need a deep stack.
lint format: export RUST_MIN_STACK := 268435456

# Clippy compiles the project's crates as it lints them, which spares a second pass over every library.
test test-windows test-web lint fuzz: export RUSTC_WORKSPACE_WRAPPER := $(CURDIR)/.ci/clippy

.PHONY: run test windows test-windows web test-web lint-web lint lint-workflows format fuzz bench docs site dist

# Plays GAME. Each crate is built whole and without debug info, which is far less work the first time.
run: export CARGO_INCREMENTAL := 0
run: export CARGO_PROFILE_DEV_CODEGEN_UNITS := 1
run: export CARGO_PROFILE_DEV_DEBUG := false
run:
	@.ci/install run
	cargo run --locked -- $(GAME)

# Everything that CI runs.
test: lint
	cargo test --locked --workspace --no-fail-fast

lint:
	@.ci/install test
	cargo fmt --all --check
	cargo fmt --manifest-path tests/types/Cargo.toml --check
	.tools/bin/stylua --check $(LUAU)
	.tools/bin/selene --config .config/selene.toml --pattern '**/*.lua*' -- $(LUAU)
	cargo build --locked --workspace --all-targets --no-default-features --features graphics-libraries
	cargo build --locked --workspace --all-targets
	cargo build --locked --workspace --test windows

# Needs actionlint, which no Debian release has.
lint-workflows:
	actionlint

# Cross-builds the Windows player, for `player pack --for windows`.
windows:
	@.ci/install windows
	RUSTC_WORKSPACE_WRAPPER= cargo build --locked --release --target $(WINDOWS)
	mkdir -p $(RUNTIMES)/windows
	cp $(TARGET)/$(WINDOWS)/release/player.exe $(RUNTIMES)/windows

# Tests the Windows player under Wine.
test-windows: windows
	@.ci/install test-windows
	MARQUEE_RUNTIMES=$(RUNTIMES) cargo test --locked --workspace --test windows

# Builds the web player, for `player pack --web` and `player serve --web`.
web:
	@.ci/install web
	RUSTC_WORKSPACE_WRAPPER= cargo rustc --locked --profile web --target $(WEB) --package marquee-web --crate-type staticlib
	rm -rf $(RUNTIMES)/web
	mkdir -p $(RUNTIMES)/web
	em++ $(TARGET)/$(WEB)/web/libmarquee_web.a $(WEB_LINK) @player/web/link.flags -o $(RUNTIMES)/web/player.js
	cp player/web/page/*.html player/web/page/*.css player/web/page/*.js $(RUNTIMES)/web
	cat LICENSE player/engine/text/fonts/LICENSE.txt >$(RUNTIMES)/web/licences.txt

# Tests the web player in Chromium.
test-web: lint-web web
	cargo build --locked --workspace
	MARQUEE_RUNTIMES=$(RUNTIMES) MARQUEE_PLAYER=$(abspath $(TARGET))/debug/player npm --prefix tests/web test

lint-web:
	@.ci/install test-web
	npm --prefix tests/web run lint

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
bench: export MARQUEE_RUNTIMES := $(RUNTIMES)
bench:
	@.ci/install bench
	$(if $(filter web,$(or $(PARTS),web)),.ci/install test-web && env -u CFLAGS $(MAKE) web)
	cargo build --locked --release --package marquee --package marquee-bench --bin player --bench peers
	cargo bench --locked --package marquee --package marquee-bench --bench peers -- $(PARTS)

# Remakes the manual's generated pages and its pictures.
docs:
	@.ci/install run
	UPDATE_DOCS=1 cargo test --locked --workspace --lib the_generated_files
	cargo build --locked
	.ci/pictures $(TARGET)/debug/player

# Builds the manual into site/, with search, and with the games and examples playable in their pages.
site: web
	@.ci/install run
	@.ci/install site
	cargo build --locked
	MARQUEE_RUNTIMES=$(RUNTIMES) .ci/site $(TARGET)/debug/player site

# Writes into dist/ a release's archive for this system, and for each other whose player is in RUNTIMES.
dist:
	@.ci/install run
	cargo build --locked --release
	install -D $(TARGET)/release/player $(RUNTIMES)/linux/player
	.ci/archive $(RUNTIMES) dist
