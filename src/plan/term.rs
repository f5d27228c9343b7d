//! The states with one number of queens on even rows and even columns, and their symmetry weights.
//! `docs/algorithm.md` proves the weights.

use super::bound::one_colour_holds;
use super::grid::{Grid, bits, reversed};
use super::strip::Factor;
use crate::{Result, memory};

/// Which symmetries of the board a count uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    None,
    EvenBoard,
    OddBoard,
}

/// A set of rows or of columns, all of one parity, that the black queens take.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineSet {
    pub(super) word: u32,
    /// A bit for each free line of the parity, the most central one highest.
    pub(super) code: u32,
    /// A state counts only if no set's class is above that of its odd rows.
    pub(super) class: u32,
    /// How many sets it stands for: 2 if its image under a reflection is left out.
    pub(super) images: u32,
}

/// Gives the class of a set from the set and its image, each as a word and a code, and their length.
pub(super) type Classify = fn(words: [u32; 2], codes: [u32; 2], length: u32) -> u32;

/// A state is one set from each of the four lists.
#[derive(Debug)]
pub(super) struct Term {
    pub(super) symmetry: Symmetry,
    /// By colour, the queens on even rows and on odd rows.
    pub(super) queens: [[u32; 2]; 2],
    /// The sets A, by rising code.
    pub(super) even_rows: Vec<LineSet>,
    /// The sets C, by falling class.
    pub(super) odd_rows: Vec<LineSet>,
    /// The sets B and the sets D, each by rising class.
    pub(super) columns: [Vec<LineSet>; 2],
}

impl Term {
    /// The terms that can hold a solution, by rising number of queens on even rows and even columns.
    pub(super) fn all(grid: &Grid, symmetry: Symmetry, classify: Classify) -> Result<Vec<Self>> {
        let [even_rows, odd_rows] = grid.rows.map(u32::count_ones);
        let queens = (0..=even_rows).filter_map(|even_even| {
            let odd_even = grid.columns[0].count_ones().checked_sub(even_even)?;
            Some([[even_even, odd_rows.checked_sub(odd_even)?], [even_rows - even_even, odd_even]])
        });
        queens
            .filter(|[black, white]| symmetry != Symmetry::EvenBoard || black[0] >= white[0])
            .filter(|colours| colours.iter().all(|[even, odd]| one_colour_holds(grid.size, even + odd)))
            .map(|queens| Self::new(grid, symmetry, classify, queens))
            .collect()
    }

    fn new(grid: &Grid, symmetry: Symmetry, classify: Classify, queens: [[u32; 2]; 2]) -> Result<Self> {
        let sets = |are_columns: bool, parity: usize, halved: bool| {
            let free = if are_columns { grid.columns[parity] } else { grid.rows[parity] };
            let on_board = if are_columns { parity } else { grid.on_board(parity) };
            let (order, length) = (grid.inwards(on_board, free), grid.length(on_board));
            let [black, white] = [0, 1].map(|colour| {
                grid.usable(colour, if are_columns { parity ^ colour } else { parity })
                    [usize::from(are_columns)]
            });
            let codes = (0..1u32 << order.len()).filter(|code| code.count_ones() == queens[0][parity]);
            let sets = codes.filter_map(|code| {
                let word = bits(code).map(|bit| 1 << order[bit as usize]).sum::<u32>();
                // On a restricted board, a line may have no open square of a colour.
                if symmetry == Symmetry::None && (word & !black != 0 || (word ^ free) & !white != 0) {
                    return None;
                }
                // What a reflection puts in its place, unless that is of another term.
                let image = match symmetry {
                    Symmetry::None => Some(word),
                    Symmetry::EvenBoard => (queens[0] == queens[1]).then_some(word ^ free),
                    Symmetry::OddBoard => Some(reversed(word, length)),
                };
                let code_of =
                    |word: u32| order.iter().rev().fold(0, |code, line| code << 1 | word >> line & 1);
                let image_code = image.map_or(code, code_of);
                let is_classed = symmetry == Symmetry::EvenBoard
                    || symmetry == Symmetry::OddBoard && on_board == grid.on_board(1);
                let class =
                    is_classed.then(|| classify([word, image.unwrap_or(word)], [code, image_code], length));
                let images = 1 + u32::from(halved && image != Some(word));
                let class = class.map_or(0, |class| class + 1);
                (!halved || code <= image_code).then_some(LineSet { word, code, class, images })
            });
            memory::collect(sets)
        };
        let mut odd_rows = sets(false, 1, true)?;
        // On an odd board, the columns that are not ranked against C are halved.
        let columns =
            |parity| sets(true, parity, symmetry == Symmetry::OddBoard && parity != grid.on_board(1));
        let mut columns = [columns(0)?, columns(1)?];
        for sets in columns.iter_mut().chain([&mut odd_rows]) {
            sets.sort_unstable_by_key(|set| (set.class, set.code));
        }
        odd_rows.reverse();
        Ok(Self { symmetry, queens, even_rows: sets(false, 0, false)?, odd_rows, columns })
    }

    /// The sets B and D that count beside odd rows of this class: a prefix of each list.
    pub(super) fn columns_beside(&self, class: u32) -> [&[LineSet]; 2] {
        self.columns.each_ref().map(|sets| &sets[..sets.partition_point(|set| set.class <= class)])
    }

    /// The part of a state's weight that its rows decide.
    pub(super) fn row_weight(&self, a: LineSet, c: LineSet) -> u32 {
        let stands_for_half_turn = self.symmetry == Symmetry::EvenBoard && a.class < c.class;
        if a.class > c.class { 0 } else { c.images << u32::from(stands_for_half_turn) }
    }

    /// The rest of a state's weight: the images of B and D, doubled if B and D are both below C.
    pub(super) fn factor(set: LineSet, c: LineSet) -> Factor {
        [set.class <= c.class, set.class < c.class].map(|counts| set.images as u8 * u8::from(counts))
    }
}
