//! The streams that are on a device at one time.

use std::ops::Range;
use std::sync::Arc;

use super::placements::{Buckets, Placements};
use super::shape::{Label, Shape};
use super::{Fault, TILE};
use crate::plan::term::Lines;
use crate::runtime::Poll;

/// Where a record keeps its key and its label in the tile. The queens' columns are below.
const KEY_SHIFT: usize = 48;
const LABEL_SHIFT: usize = 58;

/// The most queens in a record.
pub(super) const MOST_QUEENS: u32 = KEY_SHIFT as u32 / 4;

/// A set A, and what the sets C that it is to meet allow of the columns.
#[derive(Clone, Copy)]
pub(super) struct RowSet {
    pub(super) lines: Lines,
    pub(super) chunk: usize,
    pub(super) top_class: u32,
    /// The least sum of the moments of B and D.
    pub(super) columns_need: i32,
}

/// Some sets A, with a range of sets B and one of sets D.
pub(super) struct Pass<'a> {
    pub(super) shape: Arc<Shape<'a>>,
    ranges: [Range<usize>; 2],
    top_moments: [i32; 2],
    /// Each with the room for its stream of each colour.
    pub(super) sets: Vec<(RowSet, [usize; 2])>,
    /// By colour, over all sets.
    pub(super) room: [usize; 2],
}

impl<'a> Pass<'a> {
    pub(super) fn new(shape: Arc<Shape<'a>>, ranges: [Range<usize>; 2]) -> Self {
        let top_moment = |parity: usize| {
            shape.labels[parity][ranges[parity].clone()].iter().map(|label| label.moment).max().unwrap_or(0)
        };
        Self { top_moments: [0, 1].map(top_moment), shape, ranges, sets: Vec::new(), room: [0, 0] }
    }

    pub(super) fn labels(&self, parity: usize) -> &[Label] {
        &self.shape.labels[parity][self.ranges[parity].clone()]
    }

    /// The labels that can be part of a state that counts and holds a solution, with their numbers.
    pub(super) fn live_labels(
        &self,
        parity: usize,
        top_class: u32,
        columns_need: i32,
    ) -> impl Iterator<Item = (usize, &Label)> {
        let least_moment = columns_need - self.top_moments[1 - parity];
        let all = self.labels(parity).iter().enumerate();
        all.filter(move |(_, label)| label.set.class <= top_class && label.moment >= least_moment)
    }

    /// Adds all of `sets`, or none if their streams do not fit. Those with no live state are left out.
    pub(super) fn add(&mut self, sets: &[RowSet]) -> bool {
        let with_room = |&set: &RowSet| {
            let room = [0, 1].map(|colour| {
                let labels =
                    self.live_labels(colour, set.top_class, set.columns_need).map(|(_, label)| label);
                self.shape.room(colour, self.shape.per_label(colour, set.lines, 0), labels)
            });
            (!room.contains(&0)).then_some((set, room))
        };
        let added: Vec<_> = sets.iter().filter_map(with_room).collect();
        let room = [0, 1].map(|colour| {
            added.iter().fold(self.room[colour], |sum, (_, room)| sum.saturating_add(room[colour]))
        });
        let fits = (0..2).all(|colour| room[colour] <= self.shape.most_records[colour]);
        if fits {
            self.sets.extend(added);
            self.room = room;
        }
        fits
    }

    /// The records of one set and colour, with a bucket for each tile of labels, and by key within it.
    pub(super) fn stream(&self, set: usize, colour: usize, poll: Poll<'_>) -> Result<Buckets, Fault> {
        let Shape { grid, key_bits, ref diagonals, .. } = *self.shape;
        let (set, room) = self.sets[set];
        let live = self.live_labels(colour, set.top_class, set.columns_need);
        let wanted = live.map(|(number, label)| (number, label.set.of_colour(colour, grid.columns[colour])));
        let word = |queen: usize, row: u32, column: u32| {
            let key = diagonals[colour].mask(row, column) & ((1 << key_bits) - 1);
            key << KEY_SHIFT | u64::from(column / 2) << (4 * queen)
        };
        let rows = set.lines.of_colour(colour, grid.rows[0]);
        let all = Placements::find(grid, (rows, colour), wanted, word, room[colour], poll)?;
        let mut stream =
            all.sorted(self.labels(colour).len().div_ceil(TILE) << key_bits, |label, word| {
                let bucket = (label / TILE) << key_bits | (word >> KEY_SHIFT) as usize;
                (bucket, ((label % TILE) as u64) << LABEL_SHIFT | word)
            })?;
        stream.starts = stream.starts.into_iter().step_by(1 << key_bits).collect();
        Ok(stream)
    }
}
