//! Picks the method of a listing, and gives all methods one face.

use std::ops::ControlFlow::{self, Break, Continue};

use super::proof;
use crate::backtrack::{DefaultListing, Listing, is_least};
use crate::classic::ClassicListing;
use crate::runtime::Poll;
use crate::{Board, Error, Method, Options, Result, memory};

/// A listing that can be stopped and taken up again.
pub(super) enum Producer {
    Default(Box<DefaultListing>),
    Classic(ClassicListing, Listing),
    Empty,
}

impl Producer {
    /// Stands before the first solution.
    pub(super) fn new(board: &Board, listing: Listing, options: &Options, poll: Poll<'_>) -> Result<Self> {
        options.require_cpu_without_checkpoint("a listing")?;
        if listing == Listing::Fundamental && !board.is_plain() {
            return Err(Error::Unsupported(
                "a listing of fundamental solutions takes plain boards only".into(),
            ));
        }
        Ok(match options.method {
            Method::Auto => DefaultListing::new(board, listing, None, options, poll)?.into(),
            method => Self::Classic(ClassicListing::new(board, method, poll)?, listing),
        })
    }

    /// Hands the solutions that are left to `visit`, and breaks if that does. With `linger`, more
    /// calls follow. `board` is the one that it was made for.
    pub(super) fn resume(
        &mut self,
        board: &Board,
        options: &Options,
        poll: Poll<'_>,
        linger: bool,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        match self {
            Self::Default(listing) => {
                listing.resume(options, poll, linger, &proof::judge(board, options), visit)
            }
            Self::Classic(listing, Listing::All) => listing.resume(poll, visit),
            Self::Classic(listing, Listing::Fundamental) => {
                listing.resume(poll, &mut |rows| match is_least(rows, &mut [0; 128][..rows.len()]) {
                    true => visit(rows),
                    false => Continue(()),
                })
            }
            Self::Empty => Ok(Continue(())),
        }
    }

    /// Passes over `count` solutions one by one, and returns the last of them if there are so many.
    pub(super) fn advance(
        &mut self,
        mut count: u128,
        board: &Board,
        options: &Options,
        poll: Poll<'_>,
    ) -> Result<Option<Vec<u32>>> {
        let mut last = None;
        if count > 0 {
            let _ = self.resume(board, options, poll, false, &mut |rows| {
                count -= 1;
                if count > 0 {
                    return Continue(());
                }
                last = Some(memory::copied(rows));
                Break(())
            })?;
        }
        last.transpose()
    }

    /// The fraction of the listing that is handed over.
    pub(super) fn fraction(&self) -> f64 {
        match self {
            Self::Default(listing) => listing.fraction(),
            Self::Classic(listing, _) => listing.fraction(),
            Self::Empty => 0.0,
        }
    }
}

impl From<Option<DefaultListing>> for Producer {
    fn from(listing: Option<DefaultListing>) -> Self {
        listing.map(Box::new).map_or(Self::Empty, Self::Default)
    }
}
