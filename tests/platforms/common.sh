# Sourced by the cross builds. They use the oldest Rust that Cargo.toml allows, which tests that claim too.
source .ci/tools.sh

rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
# Without its dependencies, which are a second C compiler.
need_conda rust --no-deps rust="$rust" rust-src="$rust" \
    rust-std-{{x86_64,aarch64}-unknown-linux-gnu,x86_64-{pc-windows-msvc,apple-darwin}}="$rust"

export PATH=$TOOLS/rust/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross CARGO_TERM_QUIET=true
mkdir -p "$CARGO_TARGET_DIR"
client=(-O1 -std=c99 -Wall -Wextra -Werror -Iinclude tests/platforms/client.c)

# A cast that one platform does not need, another may. Doc comments also carry cbindgen's directions.
lint() { cargo clippy --locked --release "$@" -- -D warnings -A clippy::unnecessary_cast -A unused_doc_comments; }

# link_statically COMPILER LIBRARY PROGRAM. The linker's warnings are of name look-ups that nqueens never calls.
link_statically() {
    local said
    said=$("$1" -static "${client[@]}" "$2" -o "$3" 2>&1) || { echo "$said" >&2 && return 1; }
}
