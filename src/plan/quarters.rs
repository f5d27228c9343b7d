//! The plans of a count by square.
