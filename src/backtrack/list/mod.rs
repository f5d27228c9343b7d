//! Listing solutions in lexicographic order.

mod drought;
mod fundamental;
mod images;
mod listing;
mod outlet;
mod pipeline;
mod search;

pub(crate) use fundamental::is_least;
pub use listing::Listing;
pub(crate) use search::{DefaultListing, Reach};
