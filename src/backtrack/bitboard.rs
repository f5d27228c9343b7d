//! A board's free squares as bit masks, one for each free column.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::board::Remainder;
use crate::runtime::Poll;
use crate::{Board, Options, Result, Square, memory};

/// Up to this size a mask has one bit for each row, so a diagonal is a shift. Larger boards have one
/// bit for each free row, and a table of attacks.
pub(crate) const MAX_SHIFTED_SIZE: u32 = 128;

/// The most free rows of a count, and of a listing past [`MAX_SHIFTED_SIZE`].
pub(crate) const MAX_FREE_ROWS: usize = 64;

pub(super) struct Bitboard {
    pub(super) size: u32,
    /// The free columns, from left to right unless the bitboard is mirrored. Elsewhere in this module "column"
    /// means an index into this.
    pub(super) columns: Vec<u32>,
    /// The row that each bit of a mask stands for, in rising order.
    pub(super) rows: Vec<u32>,
    /// The node at which the search starts.
    pub(super) root: Subproblem,
    /// For each square, what a queen there attacks in each column. Empty where shifts serve.
    attacks: Vec<u64>,
}

/// Some queens placed, and what they leave.
#[derive(Clone, Default)]
pub(super) struct Subproblem {
    /// The columns that have no queen yet.
    pub(super) columns: u128,
    /// The rows that have no queen yet.
    pub(super) rows: u128,
    /// For each column with no queen, the rows that can take one.
    pub(super) open: Vec<u128>,
    /// For each column with a queen, its row's bit.
    pub(super) placed: Vec<u8>,
}

/// The queens of a node, which say where it lies in the search.
#[derive(Clone, Default)]
pub(super) struct Queens {
    /// The columns that have a queen.
    pub(super) columns: u128,
    /// For each column with a queen, its row's bit.
    pub(super) placed: Vec<u8>,
}

impl Queens {
    pub(super) fn are_among(&self, others: &Self) -> bool {
        self.columns & !others.columns == 0
            && self.columns.members().all(|column| self.placed[column] == others.placed[column])
    }

    pub(super) fn squares(&self, bitboard: &Bitboard) -> Vec<Square> {
        let row = |column: usize| bitboard.rows[usize::from(self.placed[column])];
        self.columns.members().map(|at| Square { row: row(at), column: bitboard.columns[at] }).collect()
    }
}

impl Bitboard {
    /// `None` if the board plainly has no solution. More than `limit` free rows are an error.
    pub(super) fn of(board: &Board, limit: usize, operation: &str, poll: Poll<'_>) -> Result<Option<Self>> {
        let Some(remainder) = Remainder::of(board, limit, operation, poll)? else { return Ok(None) };
        let (size, free) = (board.size(), remainder.rows.len());
        let shifted = size <= MAX_SHIFTED_SIZE;
        let bit = |row: usize| 1u128 << if shifted { remainder.rows[row] as usize } else { row };
        let open_in = |column| (0..free).filter(|&row| remainder.is_open(column, row)).map(bit).sum();
        let root = Subproblem {
            columns: (0..free).map(|column| 1u128 << column).sum(),
            rows: (0..free).map(bit).sum(),
            open: (0..free).map(open_in).collect(),
            placed: vec![0; free],
        };
        let (rows, attacks) = match shifted {
            true => ((0..size).collect(), Vec::new()),
            false => (remainder.rows.clone(), attack_table(&remainder)?),
        };
        Ok(Some(Self { size, columns: remainder.columns, rows, root, attacks }))
    }

    /// Reverses the order of the columns, so that a search from the left starts at the board's right.
    /// Only for a board whose attacks are shifts.
    pub(super) fn mirror(&mut self) {
        debug_assert!(self.attacks.is_empty());
        self.columns.reverse();
        self.root.open.reverse();
    }

    /// Whether its columns are all of the board's, in their order.
    pub(super) fn is_whole(&self) -> bool {
        self.columns.len() == self.size as usize && self.columns.first().is_none_or(|&first| first == 0)
    }

    /// The queens of a solution, which holds the row of each of the board's columns.
    pub(super) fn queens_of(&self, solution: &[u32]) -> Queens {
        let bit = |&column: &u32| self.rows.partition_point(|&row| row < solution[column as usize]) as u8;
        Queens { columns: self.root.columns, placed: self.columns.iter().map(bit).collect() }
    }

    /// What a queen attacks in each column, or `None` on a board where shifts say it.
    #[inline(always)]
    pub(super) fn attacks(&self, column: usize, row: usize) -> Option<&[u64]> {
        let free = self.columns.len();
        (!self.attacks.is_empty()).then(|| &self.attacks[(column * free + row) * free..][..free])
    }

    /// If turning the board upside down changes nothing, two searches that hold one of each pair of
    /// mirrored solutions: the first queen above the middle, or in the middle row with the second above it.
    pub(super) fn mirror_halves(&self) -> Option<[Subproblem; 2]> {
        let size = self.size as usize;
        if self.columns.len() < 2 || self.rows.len() != size {
            return None;
        }
        let is_symmetric = |&rows: &u128| rows.reverse_bits() >> (128 - size) == rows;
        self.root.open.iter().chain([&self.root.rows]).all(is_symmetric).then(|| {
            let upper = (1 << (size / 2)) - 1;
            let [mut side, mut middle] = [self.root.clone(), self.root.clone()];
            side.open[0] &= upper;
            middle.open[0] &= (size as u128 % 2) << (size / 2);
            middle.open[1] &= upper;
            [side, middle]
        })
    }

    /// The bytes that a written solution takes: one for each column, in whole vectors.
    pub(super) fn stride(&self) -> usize {
        self.columns.len().max(1).next_multiple_of(16)
    }

    /// How many parts of `bytes` each fit within the memory limit, beside the bitboard and `fixed` bytes.
    pub(super) fn room_for(&self, bytes: usize, fixed: usize, options: &Options) -> Result<usize> {
        let fixed = (fixed + size_of_val(&self.attacks[..])) as u64;
        options.require_memory("this search", fixed + bytes as u64)?;
        Ok(usize::try_from((options.memory_left() - fixed) / bytes as u64).unwrap_or(usize::MAX))
    }
}

fn attack_table(remainder: &Remainder) -> Result<Vec<u64>> {
    let Remainder { columns, rows, .. } = remainder;
    let free = columns.len();
    let mut table = memory::reserved(free.pow(3))?;
    for _ in 0..free {
        (0..free).for_each(|row| table.extend(std::iter::repeat_n(1u64 << row, free)));
    }
    // Sorted by diagonal, the squares that attack each other are neighbours.
    let mut squares = memory::reserved(free * free)?;
    for slope in [1, -1] {
        let diagonal = |column: usize, row: usize| i64::from(rows[row]) + slope * i64::from(columns[column]);
        squares.clear();
        squares.extend((0..free * free).map(|at| (diagonal(at / free, at % free), at)));
        squares.sort_unstable();
        for line in squares.chunk_by(|one, other| one.0 == other.0) {
            for (_, from) in line {
                line.iter().for_each(|(_, to)| table[from * free + to / free] |= 1 << (to % free));
            }
        }
    }
    Ok(table)
}

/// A set of rows or columns, in the narrowest word that holds the board's.
pub(super) trait Mask:
    Copy
    + Ord
    + Send
    + From<u64>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    const NONE: Self;
    const FIRST: Self;
    fn narrow(wide: u128) -> Self;
    fn count(self) -> u32;
    fn first(self) -> usize;
    fn without_first(self) -> Self;

    #[inline(always)]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (self != Self::NONE).then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }
}

macro_rules! word_mask {
    ($word:ty) => {
        impl Mask for $word {
            const NONE: Self = 0;
            const FIRST: Self = 1;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

word_mask!(u64);
word_mask!(u128);
