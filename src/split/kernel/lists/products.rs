//! Counts the last two queens of every slot in a key's list.
//!
//! The list is transposed, so that each square has a bit for each slot. Then an AND of two squares and a count of its
//! bits tell how many slots leave both free. The squares of eight sets of rows lie side by side in one vector.

use bytemuck::{bytes_of, cast_slice};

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
    /// It is long enough for any byte as an index of its halves.
    apart: [[u16; GROUP]; 129],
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
        let mut group = Self { columns: std::array::from_fn(column), apart: [[0; GROUP]; _] };
        for (set, &tail) in tails.iter().enumerate() {
            for (queen, row) in bits(tail).enumerate() {
                for column in
                    bits(frame.open_in_even_row(row)).take_while(|&column| column < MAX_WIDTH as u32)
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
/// For each layer and column, the squares of a group's tail rows. The last rows only spare [`squares_of`] a check.
pub(super) type BySquare = [[Block; MAX_WIDTH]; 18];

/// A column's squares in one layer, from the column times 8.
#[inline(always)]
pub(super) fn squares_of(squares: &BySquare, layer: usize, scaled: u8) -> &[u8] {
    &bytes_of(squares)[size_of_val(&squares[0]) * layer + 8 * usize::from(scaled)..][..size_of::<Block>()]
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
    fn by_square(
        self,
        diagonals: &ByDiagonal,
        layers: usize,
        group: &Group,
        column: usize,
        out: &mut BySquare,
    );
    /// For each of a fork's labels and each set, the slots that leave two squares free, in either order of the columns.
    fn count(self, squares: &BySquare, layers: usize, fork: &Fork) -> [[u16; GROUP]; 2];
}

/// One key's list for one column set.
pub(crate) struct KeyList<'a> {
    /// The list, and after it [`KeyList::SLACK`] slots that may be overwritten.
    pub(crate) slots: &'a mut [u64],
    /// The key's groups, and the place of the first among those that have counters.
    pub(crate) groups: &'a [Group],
    pub(crate) first: usize,
    /// The labels that complete the column set, and all the columns that they add.
    pub(crate) ending: (&'a [Fork], u32),
}

impl KeyList<'_> {
    pub(crate) const SLACK: usize = 64;
}

/// The counters of some groups, and the space in which lists are multiplied into them.
#[derive(Default)]
pub(crate) struct Products {
    labels: usize,
    /// For each group in turn, those of each label.
    pub(crate) counters: Vec<[u16; GROUP]>,
    /// The group, the set in it and the label of each [`SPILL`] that was taken out of a counter.
    pub(crate) spills: Vec<[usize; 3]>,
    room: Vec<Block>,
}

impl Products {
    /// Makes room for so many groups and labels. All counters must have been cleared.
    pub(crate) fn prepare(&mut self, groups: usize, labels: usize) -> Result<()> {
        self.labels = labels;
        memory::grow(&mut self.counters, groups * labels, [0; GROUP])?;
        memory::grow(&mut self.room, size_of::<(ByDiagonal, BySquare)>() / size_of::<Block>(), Block::ZERO)
    }

    /// Adds to the counters of each label that completes the list, for each set of its groups.
    #[inline]
    pub(crate) fn add(&mut self, list: KeyList<'_>, instructions: Instructions) -> Result<()> {
        match instructions {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Instructions` is made only where the processor has them.
            Instructions::Avx512(_) => unsafe { super::dwords::add(self, list) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx2(_) => unsafe { super::nibbles::add(self, list) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128(_) => self.add_by(super::swizzles::Swizzles, list),
            _ => run(instructions, (self, list)),
        }
    }

    #[inline(always)]
    pub(super) fn add_by<S: Steps>(&mut self, steps: S, list: KeyList<'_>) -> Result<()> {
        let KeyList { mut slots, groups, first, ending: (forks, columns) } = list;
        let Some((diagonals, rest)) = self.room.split_first_chunk_mut() else {
            unreachable!("room was made")
        };
        let (squares, mut left) =
            (&mut rest.as_chunks_mut().0.as_chunks_mut().0[0], slots.len() - KeyList::SLACK);
        slots[left..][..S::LAYER].fill(0);
        loop {
            let layers = left.div_ceil(S::LAYER).min(S::LAYERS);
            steps.by_diagonal(slots, layers, diagonals);
            for (group, index) in groups.iter().zip(first..) {
                let counters = &mut self.counters[index * self.labels..][..self.labels];
                let highest = S::unrolled(
                    layers,
                    #[inline(always)]
                    |layers| {
                        for column in bits(columns) {
                            steps.by_square(diagonals, layers, group, column as usize, squares);
                        }
                        let mut highest = [0; GROUP];
                        for fork in forks {
                            let found = steps.count(squares, layers, fork);
                            for end in 0..2 {
                                let apart = &cast_slice::<_, u16>(&group.apart)
                                    [usize::from(fork.scaled[3 + end]) * GROUP / 2..];
                                let own = &mut counters[usize::from(fork.labels[end])];
                                *own = std::array::from_fn(|set| {
                                    own[set].wrapping_add(found[end][set] & apart[set])
                                });
                                highest = std::array::from_fn(|set| highest[set] | own[set]);
                            }
                        }
                        highest
                    },
                );
                if highest.iter().fold(0, |all, own| all | own) >= SPILL {
                    spill(index, counters, &mut self.spills)?;
                }
            }
            if left <= S::LAYER * S::LAYERS {
                return Ok(());
            }
            (slots, left) = (&mut slots[S::LAYER * S::LAYERS..], left - S::LAYER * S::LAYERS);
        }
    }
}

impl Routine for (&mut Products, KeyList<'_>) {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Result<()> {
        self.0.add_by(Words::<V>(proof), self.1)
    }
}

#[cold]
fn spill(group: usize, counters: &mut [[u16; GROUP]], spills: &mut Vec<[usize; 3]>) -> Result<()> {
    for (index, counter) in counters.as_flattened_mut().iter_mut().enumerate().filter(|own| *own.1 >= SPILL) {
        *counter -= SPILL;
        memory::push(spills, [group, index % GROUP, index / GROUP])?;
    }
    Ok(())
}
