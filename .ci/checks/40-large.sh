# The library's slow tests: totals and terms up to n = 23 by each join, whole units up to n = 29, and sums that
# another project published.
cargo test --lib -- --ignored
