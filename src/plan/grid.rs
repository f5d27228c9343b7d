//! The squares that are open to a count.
//!
//! A **word** is a set of lines of one parity, with bit i for line 2i or 2i + 1. Arrays of two are
//! indexed by parity, or by colour with black first.

use crate::board::Remainder;

/// The largest board whose words have 16 bits.
pub(crate) const MAX_SIZE: u32 = 32;

/// The positions of a mask's bits, lowest first.
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = u32> + Clone {
    let mut left = mask.into();
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros());
        left &= left.wrapping_sub(1);
        lowest
    })
}

/// The word that has all of `length` lines.
pub(crate) fn full(length: u32) -> u32 {
    (1 << length) - 1
}

/// A word of `length` lines, read from its other end.
pub(crate) fn reversed(word: u32, length: u32) -> u32 {
    (u64::from(word.reverse_bits()) >> (32 - length)) as u32
}

/// A word of `length` lines, with each moved `steps` down, around the end.
pub(crate) fn rotated(word: u32, length: u32, steps: u32) -> u32 {
    let steps = steps.checked_rem(length).unwrap_or(0);
    (word >> steps | word << (length - steps)) & full(length)
}

/// The least word that rotations and reversal make of `word`.
pub(crate) fn necklace(word: u32, length: u32) -> u32 {
    let least = |word: u32| {
        let twice = word | word << length;
        (0..length).fold(word, |least, steps| least.min(twice >> steps & full(length)))
    };
    least(word).min(least(reversed(word, length)))
}

/// The open squares of the rows of one parity and the columns of one: a word of columns for each row.
type Quarter = [u32; MAX_SIZE as usize / 2];

/// A board without the lines of its given queens.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) size: u32,
    /// The number of the top row, 0 or 1. With 1, the even rows are those that are odd on the board, and bit i of their
    /// words is for row 2i + 2.
    pub(super) first_row: u32,
    /// The rows with no given queen.
    pub(crate) rows: [u32; 2],
    /// The columns with no given queen.
    pub(crate) columns: [u32; 2],
    /// Whether it is the board upside down.
    pub(super) is_flipped: bool,
    /// The open squares, by the row's parity and the column's. `None` on a plain board.
    open: Option<[[Quarter; 2]; 2]>,
}

impl Grid {
    pub(crate) fn plain(size: u32) -> Self {
        let lines = [size.div_ceil(2), size / 2].map(full);
        Self { size, first_row: 0, rows: lines, columns: lines, is_flipped: false, open: None }
    }

    /// A plain board whose rows are numbered from 1.
    pub(super) fn with_rows_from_one(size: u32) -> Self {
        Self { first_row: 1, rows: [size / 2, size.div_ceil(2)].map(full), ..Self::plain(size) }
    }

    /// `is_flipped` turns the board upside down, which makes its odd rows even. For that, an odd board gets one
    /// more row and column, which stay empty.
    pub(super) fn restricted(size: u32, free: &Remainder, is_flipped: bool) -> Self {
        let size = size.next_multiple_of(1 + u32::from(is_flipped));
        let rows: Vec<u32> =
            free.rows.iter().map(|&row| if is_flipped { size - 1 - row } else { row }).collect();
        let words = |lines: &[u32]| {
            [0, 1].map(|parity| {
                lines.iter().filter(|&line| line % 2 == parity).map(|line| 1 << (line / 2)).sum()
            })
        };
        let mut open = [[Quarter::default(); 2]; 2];
        for (row_index, &row) in rows.iter().enumerate() {
            for (column_index, &column) in free.columns.iter().enumerate() {
                open[row as usize % 2][column as usize % 2][row as usize / 2] |=
                    u32::from(free.is_open(column_index, row_index)) << (column / 2);
            }
        }
        Self {
            size,
            first_row: 0,
            rows: words(&rows),
            columns: words(&free.columns),
            is_flipped,
            open: Some(open),
        }
    }

    /// On a plain board, a colour's count depends only on the shape of its rows and of its columns.
    pub(crate) fn is_plain(&self) -> bool {
        self.open.is_none()
    }

    /// The parity that rows have on the board.
    pub(super) fn on_board(&self, row_parity: usize) -> usize {
        row_parity ^ self.first_row as usize
    }

    /// How many rows have this parity.
    pub(crate) fn height(&self, parity: usize) -> u32 {
        self.length(self.on_board(parity))
    }

    /// How many of the board's lines have this parity.
    pub(crate) fn length(&self, parity: usize) -> u32 {
        (self.size + 1 - parity as u32) / 2
    }

    /// The columns of `colour` that are open in a row. A plain board is open beyond its edges too.
    pub(crate) fn open(&self, colour: usize, row_parity: usize, row: u32) -> u32 {
        self.open.as_ref().map_or(!0, |open| open[row_parity][row_parity ^ colour][row as usize])
    }

    /// The rows and the columns of a quarter that have an open square.
    pub(crate) fn usable(&self, colour: usize, row_parity: usize) -> [u32; 2] {
        bits(self.rows[row_parity]).fold([0, 0], |[rows, columns], row| {
            let open = self.open(colour, row_parity, row) & self.columns[row_parity ^ colour];
            [rows | u32::from(open != 0) << row, columns | open]
        })
    }

    /// The share of a quarter's squares that is open, on its usable lines.
    pub(crate) fn density(&self, colour: usize, row_parity: usize) -> f64 {
        let [rows, columns] = self.usable(colour, row_parity);
        let open: u32 =
            bits(rows).map(|row| (self.open(colour, row_parity, row) & columns).count_ones()).sum();
        f64::from(open.max(1)) / f64::from((rows.count_ones() * columns.count_ones()).max(1))
    }

    /// The lines of a word from the edges of the board to its centre; of two at one distance, the lower first.
    pub(super) fn inwards(&self, parity: usize, word: u32) -> Vec<u32> {
        let all = (0..self.size).map(|rank| if rank % 2 == 0 { rank / 2 } else { self.size - 1 - rank / 2 });
        all.filter(|line| *line as usize % 2 == parity && word >> (line / 2) & 1 == 1)
            .map(|line| line / 2)
            .collect()
    }
}
