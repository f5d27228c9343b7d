//! The squares that are open to a count.
//!
//! Sets of rows or columns are bit masks. Arrays of two are indexed by parity, or by colour with
//! black first.

use crate::{Board, Diagonal};

/// The largest board whose lines fit the masks.
pub(crate) const MAX_SIZE: u32 = 32;

/// The positions of a mask's bits, lowest first.
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut left = mask.into();
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros());
        left &= left.wrapping_sub(1);
        lowest
    })
}

/// The lines that some queens attack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub(crate) columns: u32,
    /// Bit row + column.
    sums: u64,
    /// Bit column - row + n - 1.
    differences: u64,
}

impl Taken {
    /// The diagonals of queens on one colour, numbered as in [`Grid::diagonals`].
    pub(crate) fn diagonals(self) -> u64 {
        const EVEN: u64 = u64::MAX / 3;
        (self.sums | self.sums >> 1) & EVEN | (self.differences | self.differences << 1) & !EVEN
    }
}

/// What is left of a board once its given queens stand.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) size: u32,
    /// The rows with no given queen.
    pub(crate) rows: [u32; 2],
    /// The columns with no given queen.
    pub(crate) columns: [u32; 2],
    /// The columns that each free row's queen may take.
    open: [u32; MAX_SIZE as usize],
}

impl Grid {
    pub(crate) fn plain(size: u32) -> Self {
        let all = ((1u64 << size) - 1) as u32;
        let lines = [all & 0x5555_5555, all & 0xaaaa_aaaa];
        Self { size, rows: lines, columns: lines, open: [all; MAX_SIZE as usize] }
    }

    /// `None` if a given queen is attacked or on a closed square.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let mut grid = Self::plain(board.size());
        for square in board.blocked() {
            grid.open[square.row as usize] &= !(1 << square.column);
        }
        let mut taken = Taken::default();
        for diagonal in board.excluded() {
            match *diagonal {
                Diagonal::Sum(sum) => taken.sums |= 1 << sum,
                Diagonal::Difference(gap) => taken.differences |= 1 << (i64::from(grid.size) - 1 - gap),
            }
        }
        let mut given = [None; MAX_SIZE as usize];
        for queen in board.queens() {
            match given[queen.row as usize].replace(queen.column) {
                Some(column) if column == queen.column => continue,
                None if grid.open(queen.row, taken) >> queen.column & 1 == 1 => {}
                _ => return None,
            }
            taken = grid.with_queen(taken, queen.row, queen.column);
            grid.rows[queen.row as usize % 2] ^= 1 << queen.row;
            grid.columns[queen.column as usize % 2] ^= 1 << queen.column;
        }
        for row in 0..grid.size {
            grid.open[row as usize] = grid.open(row, taken);
        }
        Some(grid)
    }

    /// The grid on which `row` has no open square but that in `column`.
    pub(crate) fn pinned(&self, row: u32, column: u32) -> Self {
        let mut grid = self.clone();
        grid.open[row as usize] &= 1 << column;
        grid
    }

    /// The number of queens to place.
    pub(crate) fn queens(&self) -> u32 {
        (self.rows[0] | self.rows[1]).count_ones()
    }

    /// The share of the free rows' and columns' squares that is open.
    pub(crate) fn density(&self) -> f64 {
        let open = bits(self.rows[0] | self.rows[1]).map(|row| self.open[row as usize].count_ones());
        f64::from(open.sum::<u32>().max(1)) / f64::from(self.queens().max(1).pow(2))
    }

    /// The columns of `row` that are open and not attacked.
    #[inline]
    pub(crate) fn open(&self, row: u32, taken: Taken) -> u32 {
        let attacked = taken.sums >> row | taken.differences >> (self.size - 1 - row);
        self.open[(row % MAX_SIZE) as usize] & !(taken.columns | attacked as u32)
    }

    #[inline]
    pub(crate) fn with_queen(&self, taken: Taken, row: u32, column: u32) -> Taken {
        Taken {
            columns: taken.columns | 1 << column,
            sums: taken.sums | 1 << (row + column),
            differences: taken.differences | 1 << (column + self.size - 1 - row),
        }
    }

    /// A square's two diagonals, numbered from 0 to 2n - 1 among those of its colour.
    pub(crate) fn diagonals(&self, row: u32, column: u32) -> [u8; 2] {
        [((row + column) & !1) as u8, ((column + self.size - 1 - row) | 1) as u8]
    }

    /// The lines of a set from the edges of the board to its centre; of two at one distance, the
    /// lower first.
    pub(crate) fn inwards(&self, lines: u32) -> impl DoubleEndedIterator<Item = u32> + use<> {
        let size = self.size;
        let all = (0..size).map(move |rank| if rank % 2 == 0 { rank / 2 } else { size - 1 - rank / 2 });
        all.filter(move |line| lines >> line & 1 == 1)
    }

    /// The mirror image of a set of lines.
    pub(crate) fn reversed(&self, lines: u32) -> u32 {
        (u64::from(lines.reverse_bits()) >> (32 - self.size)) as u32
    }
}
