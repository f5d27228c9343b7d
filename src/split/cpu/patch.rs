//! Multiplies the two colours' counts, for a few sets B and D and many sets A at a time.

use super::count::Count;
use crate::plan::Factor;
use crate::plan::grid::bits;
use crate::runtime::Instructions;
use crate::split::blocks::ColumnSet;
use crate::split::kernel::{Block, Interleave, PLANES, run, run_scalar};
use crate::split::layout::POSES;
use crate::{Result, memory};

/// The bytes of a line of the cache.
pub(super) const LINE: usize = 64;

/// The part of a state's weight that its sets B and D decide.
pub(super) fn weight(one: Factor, other: Factor) -> u32 {
    (one[0] * other[0] + one[1] * other[1]).into()
}

/// Gathers the sets whose lanes share a line of the cache, at most `most` at a time.
pub(super) fn by_line(sets: &mut [ColumnSet], count_bytes: usize, most: usize) -> Vec<&[ColumnSet]> {
    let line = |set: &ColumnSet| set.place as usize * count_bytes / LINE;
    sets.sort_unstable_by_key(|set| (line(set), set.factor, set.place));
    sets.chunk_by(|x, y| line(x) == line(y)).flat_map(|sets| sets.chunks(most)).collect()
}

/// What the states of one line of sets B and one of sets D read of one colour's planes.
#[derive(Default)]
struct Side {
    /// The lines of the cache, as rising offsets in bytes.
    lines: Vec<usize>,
    /// A bit for each half of a line that has a lane.
    halves: u8,
    /// For each label set and pose, the first byte of its line, were the lines to lie end to end.
    starts: Vec<[u32; POSES]>,
    /// Each byte of those lines, from several planes.
    bytes: Vec<[Block; PLANES]>,
}

impl Side {
    fn set<T>(&mut self, lanes: &[ColumnSet], labels: &[ColumnSet]) -> Result<()> {
        let first = lanes[0].place as usize * size_of::<T>() / LINE * LINE;
        let line = |label: &ColumnSet, pose: u32| first + label.row(pose as u8) * size_of::<T>();
        let poses = bits(lanes.iter().fold(0u8, |poses, lane| poses | 1 << lane.pose));
        self.halves = lanes
            .iter()
            .fold(0, |halves, lane| halves | 1 << (lane.place as usize * size_of::<T>() % LINE / (LINE / 2)));
        self.lines.clear();
        self.lines.extend(poses.clone().flat_map(|pose| labels.iter().map(move |label| line(label, pose))));
        self.lines.sort_unstable();
        self.lines.dedup();
        self.starts.resize(labels.len(), [0; POSES]);
        for (starts, label) in self.starts.iter_mut().zip(labels) {
            for pose in poses.clone() {
                starts[pose as usize] =
                    (self.lines.partition_point(|&other| other < line(label, pose)) * LINE) as u32;
            }
        }
        memory::grow(&mut self.bytes, self.lines.len(), [Block::ZERO; PLANES])
    }

    fn place<T>(&self, lane: &ColumnSet, label: usize) -> u32 {
        self.starts[label][usize::from(lane.pose) % POSES]
            + Interleave::place(lane.place as usize * size_of::<T>() % LINE) as u32
    }
}

/// The states of one line of sets B and one of sets D. They are the same for every set A.
#[derive(Default)]
pub(super) struct Patch {
    /// By colour.
    sides: [Side; 2],
    /// By weight less 1, their places in both sides.
    pairs: [Vec<[u32; 2]>; 4],
}

/// Both planes of a set A, and its weight.
pub(super) type Rows<'a> = ([&'a [u8]; 2], u32);

impl Patch {
    pub(super) fn set<T>(&mut self, b: &[ColumnSet], d: &[ColumnSet]) -> Result<()> {
        let [black, white] = &mut self.sides;
        black.set::<T>(d, b)?;
        white.set::<T>(b, d)?;
        self.pairs.iter_mut().for_each(Vec::clear);
        let mut first = 0;
        for d in d.chunk_by(|x, y| x.factor == y.factor) {
            for (index, b) in b.iter().enumerate() {
                let pairs = &mut self.pairs[weight(b.factor, d[0].factor) as usize - 1];
                memory::reserve(pairs, d.len())?;
                pairs.extend(
                    d.iter()
                        .zip(first..)
                        .map(|(d, other)| [black.place::<T>(d, index), white.place::<T>(b, other)]),
                );
            }
            first += d.len();
        }
        Ok(())
    }

    pub(super) fn sum<T: Count>(&mut self, rows: &[Rows<'_>; PLANES], instructions: Instructions) -> u128 {
        for (colour, side) in self.sides.iter_mut().enumerate() {
            run(
                instructions,
                Interleave {
                    planes: rows.map(|row| row.0[colour]),
                    lines: &side.lines,
                    halves: side.halves,
                    out: &mut side.bytes,
                },
            );
        }
        let [black, white] = self.sides.each_ref().map(|side| bytemuck::cast_slice(&side.bytes));
        let with_weight = |(pairs, weight): (&Vec<[u32; 2]>, u32)| {
            let sums = run_scalar(
                instructions,
                #[inline(always)]
                || T::dot(pairs, black, white),
            );
            sums.into_iter().zip(rows).map(|(sum, row)| sum.into() * u128::from(weight * row.1)).sum::<u128>()
        };
        self.pairs.iter().zip(1..).filter(|(pairs, _)| !pairs.is_empty()).map(with_weight).sum()
    }
}
