//! Column sets of one parity and size, with all their subsets.

use super::queens::ones;
use crate::{Result, memory};

const ABSENT: u16 = u16::MAX;

pub(super) struct Lattice {
    /// For each number of columns, the subsets with that many. The last list is the sets themselves, as given.
    pub(super) parts: Vec<Vec<u32>>,
    /// Every column that some set has.
    pub(super) columns: u32,
    /// Each subset's index in its list of `parts`, at its [`packed`] form. No list is longer than C(16, 8).
    indices: Vec<u16>,
}

impl Lattice {
    /// `sets` must not be empty.
    pub(super) fn new(size: u32, sets: Vec<u32>) -> Result<Self> {
        let mut indices = memory::filled(ABSENT, 1 << size.div_ceil(2))?;
        (0..).zip(&sets).for_each(|(index, &set)| indices[packed(set)] = index);
        let (columns, queens) = (sets.iter().fold(0, |all, set| all | set), sets[0].count_ones());
        let mut parts = vec![sets];
        for larger in 0..queens as usize {
            let mut smaller = Vec::new();
            for part in parts[larger].iter().flat_map(|&set| ones(set).map(move |column| set ^ 1 << column)) {
                if std::mem::replace(&mut indices[packed(part)], 0) == ABSENT {
                    memory::push(&mut smaller, part)?;
                }
            }
            // Neighbours then have most of their own subsets in common, whose lists stay in the cache.
            smaller.sort_unstable();
            (0..).zip(&smaller).for_each(|(index, &part)| indices[packed(part)] = index);
            parts.push(smaller);
        }
        parts.reverse();
        Ok(Self { parts, columns, indices })
    }

    pub(super) fn sets(&self) -> &[u32] {
        &self.parts[self.parts.len() - 1]
    }

    /// Where `part` stands among the subsets of its size, if it is one.
    pub(super) fn index(&self, part: u32) -> Option<usize> {
        Some(self.indices[packed(part)]).filter(|&index| index != ABSENT).map(usize::from)
    }
}

/// A set of lines of one parity, with bit i for line 2i or 2i + 1.
fn packed(lines: u32) -> usize {
    let pairs = (lines | lines >> 1) & 0x5555_5555;
    let fours = (pairs | pairs >> 1) & 0x3333_3333;
    let eights = (fours | fours >> 2) & 0x0f0f_0f0f;
    let sixteens = (eights | eights >> 4) & 0x00ff_00ff;
    ((sixteens | sixteens >> 8) & 0xffff) as usize
}
