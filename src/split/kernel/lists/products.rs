//! Counts the last two queens of every slot in a key's list.
//!
//! The list is transposed, so that each square has a bit for each slot. Then an AND of two squares and a count of its
//! bits tell how many slots leave both free. The squares of eight sets of rows lie side by side in one vector.

use super::words::Words;
use crate::plan::grid::bits;
use crate::runtime::Instructions;
use crate::split::frame::{Frame, MAX_WIDTH};
use crate::split::kernel::vector::{Routine, Vector};
use crate::split::kernel::{Block, run};
use crate::split::lattice::Fork;
use crate::{Result, memory};

/// The sets of rows that are counted together.
pub(crate) const GROUP: usize = 8;
/// A counter that has come to this hands it to the spills. A round adds far less, so that none can wrap.
pub(crate) const SPILL: u16 = 1 << 15;
/// The rows whose diagonals through one column are loaded together.
pub(super) const ROWS: usize = 16;
/// In place of a row, where the square is closed or the group has no set. Shuffles give 0 for it.
pub(super) const CLOSED: u8 = 0x80;

/// What a group's sets have in one column.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The rising and the falling diagonal through the group's first row.
    pub(super) diagonals: [u8; 2],
    /// Each set's upper tail row, and then each one's lower, counted from the group's first row.
    pub(super) rows: [[u8; GROUP]; 2],
}

/// Up to eight sets of rows that have the same key. Each adds two **tail** rows to it.
pub(crate) struct Group {
    pub(super) columns: [Column; MAX_WIDTH],
    /// By the distance of two columns, all bits for each set whose tail queens on them would share no diagonal.
    pub(super) apart: [[u16; GROUP]; 32],
}

impl Group {
    /// How many of these tails, from the first on, can make a group.
    pub(crate) fn fitting(tails: &[u32]) -> usize {
        let spans = tails.iter().take(GROUP).scan(0, |all, tail| {
            *all |= tail;
            Some(all.ilog2() - all.trailing_zeros())
        });
        spans.take_while(|&span| span < ROWS as u32).count()
    }

    pub(crate) fn new(frame: &Frame<'_>, tails: &[u32]) -> Self {
        let first = tails.iter().fold(0, |all, tail| all | tail).trailing_zeros();
        let column = |column: usize| Column {
            diagonals: frame.diagonals(0, first, column as u32).map(|diagonal| diagonal as u8),
            rows: [[CLOSED; GROUP]; 2],
        };
        let mut group = Self { columns: std::array::from_fn(column), apart: [[0; GROUP]; 32] };
        for (set, &tail) in tails.iter().enumerate() {
            for (queen, row) in bits(tail).enumerate() {
                for column in bits(frame.open_for_stream(row)).take_while(|&column| column < MAX_WIDTH as u32)
                {
                    group.columns[column as usize].rows[queen][set] = (row - first) as u8;
                }
            }
            // The distance 0 stands for no label at all.
            group.apart[1..].iter_mut().for_each(|apart| apart[set] = !0);
            group.apart[(tail.ilog2() - tail.trailing_zeros()) as usize][set] = 0;
        }
        group
    }
}

/// The blocks that hold a round's slots by diagonal.
pub(super) type ByDiagonal = [Block; 96];
/// For each column, the squares of a group's tail rows. The odd length spreads the columns over the cache.
pub(super) type BySquare = [[Block; 17]; 32];

/// Working space for [`Products`].
#[derive(Default)]
pub(crate) struct ProductsRoom(Vec<Block>);

impl ProductsRoom {
    pub(crate) fn make_room(&mut self) -> Result<()> {
        memory::grow(&mut self.0, size_of::<(ByDiagonal, BySquare)>() / size_of::<Block>(), Block::ZERO)
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut ByDiagonal, &mut BySquare) {
        let Some((first, rest)) = self.0.split_first_chunk_mut() else { unreachable!("room was made") };
        (first, &mut rest.as_chunks_mut().0.as_chunks_mut().0[0])
    }
}

/// The three steps of a **round**, which counts a part of a list, for one way of laying bits out in vectors.
pub(super) trait Steps: Copy {
    /// The slots of a **layer**, which is one vector for each square.
    const LAYER: usize;
    /// The most layers in a round, for which sums still fit bytes.
    const LAYERS: usize;

    /// Runs `code` with the number of layers. It may have a copy for each number, whose loops are then unrolled.
    #[inline(always)]
    fn unrolled<T>(layers: usize, mut code: impl FnMut(usize) -> T) -> T {
        code(layers)
    }

    /// Transposes the first `layers`. Each kind's first 16 diagonals are repeated after its last, as they go round.
    fn by_diagonal(self, slots: &[u64], layers: usize, out: &mut ByDiagonal);
    /// Picks out the squares of the tail rows in one column.
    fn by_square(self, diagonals: &ByDiagonal, layers: usize, column: &Column, out: &mut [Block; 17]);
    /// For each of a fork's labels and each set, the slots that leave two squares free, in either order of the columns.
    fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2];
}

/// Adds to the counters of each label that completes a list, for each set of some groups.
pub(crate) struct Products<'a> {
    /// The list, and after it [`Products::SLACK`] slots that may be overwritten.
    pub(crate) slots: &'a mut [u64],
    pub(crate) groups: &'a [Group],
    pub(crate) forks: &'a [Fork],
    /// All that the forks have.
    pub(crate) columns: u32,
    /// Those of a label and a group are at `label * stride + first + group`.
    pub(crate) counters: &'a mut [[u16; GROUP]],
    pub(crate) stride: usize,
    pub(crate) first: usize,
    /// The counter and the set of each [`SPILL`] that was taken out.
    pub(crate) spills: &'a mut Vec<(usize, usize)>,
    pub(crate) room: &'a mut ProductsRoom,
}

impl Products<'_> {
    pub(crate) const SLACK: usize = 64;

    #[inline]
    pub(crate) fn add(self, instructions: Instructions) -> Result<()> {
        match instructions {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Instructions` is made only where the processor has them.
            Instructions::Avx512(_) => unsafe { super::dwords::add(self) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx2(_) => unsafe { super::nibbles::add(self) },
            _ => run(instructions, self),
        }
    }

    #[inline(always)]
    pub(super) fn add_by<S: Steps>(self, steps: S) -> Result<()> {
        let Self { slots, groups, forks, columns, counters, stride, first, spills, room } = self;
        let (length, (diagonals, squares)) = (slots.len() - Self::SLACK, room.parts());
        slots[length..][..S::LAYER].fill(0);
        for start in (0..length).step_by(S::LAYER * S::LAYERS) {
            let layers = (length - start).div_ceil(S::LAYER).min(S::LAYERS);
            steps.by_diagonal(&slots[start..], layers, diagonals);
            for (group, first) in groups.iter().zip(first..) {
                let (own, mut highest) = (&mut counters[first..], [0; GROUP]);
                S::unrolled(
                    layers,
                    #[inline(always)]
                    |layers| {
                        for column in bits(columns).map(|column| column as usize % 32) {
                            steps.by_square(diagonals, layers, &group.columns[column], &mut squares[column]);
                        }
                        for fork in forks {
                            let found = steps.count(squares, layers, fork);
                            for end in 0..2 {
                                let apart = &group.apart[usize::from(fork.distances[end]) % 32];
                                let counters = &mut own[usize::from(fork.labels[end]) * stride];
                                *counters = std::array::from_fn(|set| {
                                    counters[set].wrapping_add(found[end][set] & apart[set])
                                });
                                highest = std::array::from_fn(|set| highest[set] | counters[set]);
                            }
                        }
                    },
                );
                if highest.iter().fold(0, |all, own| all | own) >= SPILL {
                    spill(counters, spills)?;
                }
            }
        }
        Ok(())
    }
}

impl Routine for Products<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Result<()> {
        self.add_by(Words::<V>(proof))
    }
}

#[cold]
fn spill(counters: &mut [[u16; GROUP]], spills: &mut Vec<(usize, usize)>) -> Result<()> {
    for (index, counter) in counters.as_flattened_mut().iter_mut().enumerate().filter(|own| *own.1 >= SPILL) {
        *counter -= SPILL;
        memory::push(spills, (index / GROUP, index % GROUP))?;
    }
    Ok(())
}
