//! What a count knows beyond its sums: which solution has a given ticket, and how many have each square.
//! `docs/sampling.md` has both methods.

mod credits;
mod squares;
#[cfg(test)]
mod tests;
mod tickets;
mod worths;

pub(crate) use squares::count_squares;
pub(crate) use tickets::Tickets;
