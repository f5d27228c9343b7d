cargo fmt --all --check
cargo clippy --all-targets --all-features -- -D warnings
cargo clippy --no-default-features -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --lib

# Only the C and Python boundaries, the vector kernels and the device calls may lift the lint on `unsafe`.
if grep -rlw --include='*.rs' unsafe_code src python/src js/{engine,bindgen} tools |
    grep -vE '^(src/(ffi|backtrack/kernel|split/kernel|split/opencl)/|python/src/callback\.rs$)'; then
    echo 'These files may not allow unsafe code' >&2
    exit 1
fi
