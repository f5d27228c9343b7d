# Whole terms of n = 22 to 24, and sums of n = 25 to 28 that another project published.
cargo test --lib -- --ignored split::
