# The tests within src/, which check the library's private parts.
cargo test --lib
