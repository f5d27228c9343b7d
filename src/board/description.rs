//! A board as its user describes it.

use std::fmt;

use crate::{Error, Result, memory};

/// Stands for a column's row, or a line's queen, where there is none.
pub(crate) const NO_QUEEN: u32 = u32::MAX;

/// A square. Row 0 is on top and column 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Its row, from 0.
    pub row: u32,
    /// Its column, from 0.
    pub column: u32,
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.column)
    }
}

/// A diagonal, by what its squares have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Diagonal {
    /// The squares with this row + column, from 0 to 2n - 2.
    Sum(i64),
    /// The squares with this row - column, from 1 - n to n - 1.
    Difference(i64),
}

impl fmt::Display for Diagonal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(sum) => write!(out, "row + column = {sum}"),
            Self::Difference(difference) => write!(out, "row - column = {difference}"),
        }
    }
}

/// A size, given queens, blocked squares and excluded diagonals.
///
/// Given queens that attack each other, or stand on a blocked square or an excluded diagonal, make a
/// board with no solutions. Blocked squares do not stop attacks. Saying a thing twice changes no
/// result, but boards are equal only if they were told the same things in the same order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u32,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
}

impl Board {
    /// The largest size.
    pub const MAX_SIZE: u32 = 100_000_000;

    /// A plain board of `size` rows and columns. Size 0 has one solution, the empty one.
    pub fn new(size: u32) -> Result<Self> {
        if size > Self::MAX_SIZE {
            return Err(Error::TooLarge(format!(
                "n = {size} is past the largest board, n = {}",
                Self::MAX_SIZE
            )));
        }
        Ok(Self { size, queens: Vec::new(), blocked: Vec::new(), excluded: Vec::new() })
    }

    /// Gives a queen that every solution must have.
    pub fn add_queen(&mut self, row: u32, column: u32) -> Result<()> {
        let square = self.square(row, column)?;
        memory::push(&mut self.queens, square)
    }

    /// Keeps queens off a square.
    pub fn block(&mut self, row: u32, column: u32) -> Result<()> {
        let square = self.square(row, column)?;
        memory::push(&mut self.blocked, square)
    }

    /// Keeps queens off a diagonal.
    pub fn exclude(&mut self, diagonal: Diagonal) -> Result<()> {
        let last = i64::from(self.size) - 1;
        let on_board = match diagonal {
            Diagonal::Sum(sum) => (0..=2 * last).contains(&sum),
            Diagonal::Difference(difference) => (-last..=last).contains(&difference),
        };
        if !on_board {
            return Err(self.off_board(format_args!("the diagonal {diagonal}")));
        }
        memory::push(&mut self.excluded, diagonal)
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The given queens, in the order given.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, in the order given.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals, in the order given.
    pub fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// Whether it has no given queen, blocked square or excluded diagonal.
    pub fn is_plain(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && self.excluded.is_empty()
    }

    /// The row of each column's given queen, and [`NO_QUEEN`] for a column with none.
    pub(crate) fn given_rows(&self) -> Result<Vec<u32>> {
        let mut rows = memory::filled(NO_QUEEN, self.size() as usize)?;
        for queen in self.queens() {
            rows[queen.column as usize] = queen.row;
        }
        Ok(rows)
    }

    /// The same board with more given queens.
    pub(crate) fn with_queens(&self, queens: impl IntoIterator<Item = Square>) -> Result<Self> {
        let mut board = self.mapped(|square| square, |diagonal| diagonal)?;
        queens.into_iter().try_for_each(|queen| board.add_queen(queen.row, queen.column))?;
        Ok(board)
    }

    /// The board with its rows for columns, which has as many solutions.
    pub(crate) fn transposed(&self) -> Result<Self> {
        self.mapped(
            |Square { row, column }| Square { row: column, column: row },
            |diagonal| match diagonal {
                Diagonal::Sum(_) => diagonal,
                Diagonal::Difference(difference) => Diagonal::Difference(-difference),
            },
        )
    }

    fn mapped(&self, square: fn(Square) -> Square, diagonal: fn(Diagonal) -> Diagonal) -> Result<Self> {
        fn each<T: Copy>(items: &[T], map: fn(T) -> T) -> Result<Vec<T>> {
            let mut mapped = memory::reserved(items.len())?;
            mapped.extend(items.iter().copied().map(map));
            Ok(mapped)
        }
        let (queens, blocked) = (each(&self.queens, square)?, each(&self.blocked, square)?);
        Ok(Self { size: self.size, queens, blocked, excluded: each(&self.excluded, diagonal)? })
    }

    fn square(&self, row: u32, column: u32) -> Result<Square> {
        let square = Square { row, column };
        if row >= self.size || column >= self.size {
            return Err(self.off_board(format_args!("square {square}")));
        }
        Ok(square)
    }

    fn off_board(&self, what: fmt::Arguments<'_>) -> Error {
        Error::OffBoard(format!("{what} is off the {0} x {0} board", self.size))
    }
}
