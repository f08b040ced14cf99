GAME ?= games/lanterns
LUAU := bindings/src/runtime examples games player/session/src stdlib tests

# The linters are unoptimised builds, whose parsers need a deep stack.
lint format: export RUST_MIN_STACK := 268435456

.PHONY: run test lint format bench docs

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
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --workspace --all-targets --no-default-features --features graphics-libraries -- -D warnings

format:
	@.ci/install test
	cargo fmt --all
	.tools/bin/stylua $(LUAU)

# Times Marquee beside its peers, or only the PARTS named. Without the flag, GCC inlines none of Clay.
bench:
	@.ci/install bench
	CFLAGS=-fno-semantic-interposition cargo build --locked --release --package marquee --package marquee-bench
	$(or $(CARGO_TARGET_DIR),target)/release/marquee-bench $(PARTS)

# Remakes the manual's generated page and its pictures.
docs:
	@.ci/install run
	UPDATE_DOCS=1 cargo test --locked --workspace --lib the_manuals_reference
	cargo run --locked -- screenshot games/lanterns docs/images/lanterns.png --frames 60
	cargo run --locked -- screenshot examples/gallery docs/images/gallery.png
	cargo run --locked -- screenshot examples/settings docs/images/settings.png --size 720x480
	cargo run --locked -- screenshot examples/text docs/images/text.png --size 960x540 --frames 100
	cargo run --locked -- screenshot examples/translation docs/images/translation.png --size 960x540 --locale de
	cargo run --locked -- screenshot examples/sprites docs/images/sprites.png --size 640x360
	cargo run --locked -- screenshot examples/effects docs/images/effects.png --size 640x360 --frames 10
	cargo run --locked -- screenshot examples/motion docs/images/motion.png --size 960x540 --frames 30
	cargo run --locked -- screenshot examples/canvas docs/images/canvas.png --size 960x540
	cargo run --locked -- screenshot examples/sound docs/images/sound.png --size 960x540
	for name in builder widgets shapes keyframes dialogue immediate obstacles shop; do \
		cargo run --locked -- screenshot examples/$$name docs/images/$$name.png --size 960x540 --frames 150 || exit; \
	done
	cargo run --locked -- screenshot examples/chat docs/images/chat.png --size 800x450
