//! Counts the ways to add the last two queens to a whole list of placements.
//!
//! The list is transposed, so that each square has a bit for each placement that leaves it free. The placements
//! that leave two squares free are then the bits of an AND.

use super::keys::Tail;
use super::lattice::Lattice;
use super::queens::{diagonals, ones};

/// The list is taken in pieces of this many words of 64 placements.
const WORDS: usize = 8;

/// A bit for each placement of a piece.
type Bits = [u64; WORDS];

/// Two columns that make a part into one of the sets.
struct Ending {
    columns: [u32; 2],
    /// The index of the set that the part and these columns make.
    set: usize,
}

pub(super) struct TailCounter {
    size: u32,
    endings: Vec<Ending>,
    /// For each diagonal, the placements that do not take it.
    free_diagonals: [Bits; 64],
    /// The same for each square of the quarter, by column / 2 and then row / 2.
    free_squares: [[Bits; 16]; 16],
}

impl TailCounter {
    pub(super) fn new(size: u32) -> Self {
        let none = Bits::default();
        Self { size, endings: Vec::new(), free_diagonals: [none; 64], free_squares: [[none; 16]; 16] }
    }

    /// `list` has placements on a key and the columns `part`. For each of the key's tails and each set of columns
    /// that has `part`, this hands `add` the two sets' indices and the number of ways to complete a placement.
    pub(super) fn count(
        &mut self,
        list: &[u64],
        tails: &[Tail],
        (lattice, part): (&Lattice, u32),
        mut add: impl FnMut([usize; 2], u32),
    ) {
        if list.is_empty() {
            return;
        }
        self.endings.clear();
        let (unused, mut columns) = (lattice.columns & !part, 0);
        for left in ones(unused) {
            for right in ones(unused & !1 << left) {
                if let Some(set) = lattice.index(part | 1 << left | 1 << right) {
                    self.endings.push(Ending { columns: [left, right], set });
                    columns |= 1 << left | 1 << right;
                }
            }
        }
        let rows = tails.iter().fold(0, |rows, tail| rows | 1 << tail.rows[0] | 1 << tail.rows[1]);
        for piece in list.chunks(64 * WORDS) {
            self.transpose(piece, rows, columns);
            // With a fixed length, the compiler unrolls the innermost loop.
            match piece.len().div_ceil(64) {
                1 => self.multiply::<1>(tails, &mut add),
                2 => self.multiply::<2>(tails, &mut add),
                3 | 4 => self.multiply::<4>(tails, &mut add),
                5 | 6 => self.multiply::<6>(tails, &mut add),
                _ => self.multiply::<WORDS>(tails, &mut add),
            }
        }
    }

    /// Finds which placements of `piece` leave each square of these rows and columns free.
    fn transpose(&mut self, piece: &[u64], rows: u32, columns: u32) {
        self.free_diagonals.fill(Bits::default());
        for (word, placements) in piece.chunks(64).enumerate() {
            let mut matrix = [0; 64];
            matrix.iter_mut().zip(placements).for_each(|(free, taken)| *free = !taken);
            transpose(&mut matrix);
            self.free_diagonals.iter_mut().zip(matrix).for_each(|(free, bits)| free[word] = bits);
        }
        for column in ones(columns) {
            for row in ones(rows) {
                let queen = diagonals(self.size, row, column);
                let [one, other] =
                    [queen.trailing_zeros(), queen.ilog2()].map(|bit| &self.free_diagonals[bit as usize]);
                self.free_squares[column as usize / 2][row as usize / 2] =
                    std::array::from_fn(|word| one[word] & other[word]);
            }
        }
    }

    fn multiply<const USED: usize>(&self, tails: &[Tail], add: &mut impl FnMut([usize; 2], u32)) {
        let both = |x: &Bits, y: &Bits| (0..USED).map(|word| (x[word] & y[word]).count_ones()).sum::<u32>();
        for ending in &self.endings {
            let [left, right] = ending.columns.map(|column| &self.free_squares[column as usize / 2]);
            for tail in tails {
                let [upper, lower] = tail.rows.map(|row| row as usize / 2);
                let ways = both(&left[upper], &right[lower]) + both(&left[lower], &right[upper]);
                let share_a_diagonal = tail.rows[1] - tail.rows[0] == ending.columns[1] - ending.columns[0];
                add([tail.set, ending.set], ways * u32::from(!share_a_diagonal));
            }
        }
    }
}

/// Exchanges bit `x` of word `y` with bit `y` of word `x`, by swapping ever smaller corners.
fn transpose(matrix: &mut [u64; 64]) {
    swap_corners::<32>(matrix);
    swap_corners::<16>(matrix);
    swap_corners::<8>(matrix);
    swap_corners::<4>(matrix);
    swap_corners::<2>(matrix);
    swap_corners::<1>(matrix);
}

fn swap_corners<const SIDE: usize>(matrix: &mut [u64; 64]) {
    let low_bits = u64::MAX / ((1 << SIDE) + 1);
    for words in matrix.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = words.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> SIDE ^ *lower) & low_bits;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}
