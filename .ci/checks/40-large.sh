# Each join alone: totals up to n = 20, terms up to n = 22, units up to n = 29, and sums that another project published.
cargo test --lib -- --ignored
