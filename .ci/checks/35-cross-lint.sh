# The code that only other platforms compile passes the linter. Emscripten stands for the 32-bit ones.
source tests/platforms/common.sh

# A cast that one platform does not need, another may. Doc comments also carry cbindgen's directions.
lints=(-D warnings -A clippy::unnecessary_cast -A unused_doc_comments)

cargo clippy --locked --release --target x86_64-pc-windows-msvc --target x86_64-apple-darwin -- "${lints[@]}"
cargo clippy --locked --release --target aarch64-unknown-linux-gnu --target wasm32-unknown-emscripten \
    --no-default-features -- "${lints[@]}"
