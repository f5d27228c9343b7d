//! The name of a part of a count.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several parts of a count, which take about the same time. Its text is `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole count, as its only shard.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index` of `count`. Shards count from 0.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        match count.checked_sub(1) {
            None => Err(Error::InvalidArgument("a count has at least one shard".into())),
            Some(last) if index > last => Err(Error::InvalidArgument(format!(
                "there is no shard {index}/{count}: shards count from 0, so the last is {last}/{count}"
            ))),
            Some(_) => Ok(Self { index, count }),
        }
    }

    /// Which shard it is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) => Self::new(index, count),
            None => Err(Error::InvalidArgument(format!(
                "a shard is its index and the number of shards, such as 17/400, not {text:?}"
            ))),
        }
    }
}
