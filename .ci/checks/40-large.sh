# Whole terms of n = 20 to 23, and sums of n = 25 to 28 that another project published.
cargo test --lib -- --ignored split::
