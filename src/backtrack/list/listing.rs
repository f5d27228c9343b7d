//! The kinds of listing.

/// Which solutions a listing holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// Every solution.
    #[default]
    All,
    /// The least solution of each class under rotation and reflection. Plain boards only.
    Fundamental,
}
