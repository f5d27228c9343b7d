cargo fmt --all --check
cargo clippy --all-targets -- -D warnings
cargo clippy --no-default-features -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --lib
