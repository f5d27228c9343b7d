//! A set of small numbers.

use std::ops::Range;

use crate::{Result, memory};

pub(crate) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set for numbers up to `last`.
    pub(crate) fn new(last: usize) -> Result<Self> {
        Ok(Self(memory::filled(0, Self::bytes(last) / 8)?))
    }

    /// The memory of a set for numbers up to `last`. Its [`Ranks`] take half as much.
    pub(crate) fn bytes(last: usize) -> usize {
        8 * (last / 64 + 1)
    }

    pub(crate) fn copy(&self) -> Result<Self> {
        memory::copied(&self.0).map(Self)
    }

    #[inline]
    pub(crate) fn contains_any(&self, numbers: [usize; 4]) -> bool {
        numbers.into_iter().fold(false, |any, number| any | self.contains(number))
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    /// The members in `range`, in ascending order.
    pub(crate) fn members(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.ones(range, 0)
    }

    /// The numbers in `range` that are not members, in ascending order.
    pub(crate) fn others(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.ones(range, u64::MAX)
    }

    fn ones(&self, mut range: Range<usize>, flip: u64) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            while !range.is_empty() {
                let word = (self.0[range.start / 64] ^ flip) >> (range.start % 64);
                if word != 0 {
                    range.start += word.trailing_zeros() as usize;
                    break;
                }
                range.start = (range.start / 64 + 1) * 64;
            }
            range.next()
        })
    }

    pub(crate) fn ranks(&self) -> Result<Ranks<'_>> {
        let mut before_word = memory::filled(0, self.0.len())?;
        for index in 1..self.0.len() {
            before_word[index] = before_word[index - 1] + self.0[index - 1].count_ones();
        }
        Ok(Ranks { words: &self.0, before_word })
    }
}

/// Numbers a set's members from 0, in order.
pub(crate) struct Ranks<'a> {
    words: &'a [u64],
    before_word: Vec<u32>,
}

impl Ranks<'_> {
    /// How many members are less than `number`.
    pub(crate) fn below(&self, number: usize) -> usize {
        let within_word = self.words[number / 64] & ((1 << (number % 64)) - 1);
        (self.before_word[number / 64] + within_word.count_ones()) as usize
    }
}
