# The code that only other platforms compile passes the linter.
source tests/platforms/common.sh

lint --target x86_64-pc-windows-msvc --target x86_64-apple-darwin
lint --target aarch64-unknown-linux-gnu --no-default-features
