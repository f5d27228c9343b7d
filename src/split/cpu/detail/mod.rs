//! What a count knows beyond its sums.
