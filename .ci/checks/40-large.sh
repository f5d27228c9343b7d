# Each join alone: totals up to n = 20, the terms of n = 22, units up to n = 29, and sums that another project published.
cargo test --lib -- --ignored split:: campaign::
