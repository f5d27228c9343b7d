//! Plan 1's second join under its former name, until `campaign::verify` calls [`Recount`].

use super::recount::Recount;
use crate::runtime::Poll;
use crate::{Options, Result};

pub(crate) struct Census(Result<Recount>);

impl Census {
    pub(crate) fn new(size: u32) -> Self {
        Self(Recount::new(size, 1))
    }

    pub(crate) fn units(&self) -> u64 {
        self.0.as_ref().map_or(0, Recount::units)
    }

    pub(crate) fn subtotal(&self, number: u64, options: &Options, poll: Poll<'_>) -> Result<u128> {
        self.0.as_ref().map_err(Clone::clone)?.subtotal(number, options, poll)
    }
}
