//! Finds one solution, or proves that there is none.

use std::ops::ControlFlow;

use super::{Listing, list};
use crate::{Board, Options, Result};

/// Finds one solution. `None` is a proof that there is none; a search that ran out of time is an error.
pub fn find(board: &Board, options: &Options) -> Result<Option<Vec<u32>>> {
    let mut found = None;
    list(board, Listing::All, options, |rows| {
        found = Some(rows.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(found)
}
