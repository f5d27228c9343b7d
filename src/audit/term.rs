//! The terms and the symmetry weights, which both plans share.

use super::lines::{Alphabet, Classifier, Set};
use crate::{Result, memory};

/// The sets that make one term's states.
pub(super) struct TermSets {
    pub(super) size: u32,
    pub(super) even_rows: Alphabet,
    pub(super) odd_rows: Alphabet,
    /// This list and the next three are sorted by rising code.
    pub(super) a: Vec<Set>,
    b: Vec<Set>,
    pub(super) c: Vec<Set>,
    d: Vec<Set>,
    is_renumbered: bool,
}

/// The sets that make one unit's states of weight above 0: every A, B and D here, with its C.
pub(super) struct UnitSets {
    pub(super) size: u32,
    pub(super) a: Vec<Set>,
    pub(super) b: Vec<Set>,
    pub(super) c: Set,
    pub(super) d: Vec<Set>,
    /// Whether the rows are numbered from 1, so that B and D change places in the weights.
    is_renumbered: bool,
}

impl TermSets {
    /// The term `a`, unless symmetry or the moment bound leaves it out.
    pub(super) fn new(size: u32, a: u32, class: Classifier, is_renumbered: bool) -> Result<Option<Self>> {
        let Some(odd_queens) = a.checked_sub(if is_renumbered { 0 } else { size % 2 }) else {
            return Ok(None);
        };
        let black_queens = a + odd_queens;
        let is_mirror_term = size.is_multiple_of(2) && a < size / 2 - a;
        if is_mirror_term
            || black_queens > size
            || !fits_one_colour(size, black_queens)
            || !fits_one_colour(size, size - black_queens)
        {
            return Ok(None);
        }
        let is_balanced = size.is_multiple_of(2) && a == size / 2 - a;
        let lines = |parity: u32| Alphabet::new(size, parity, is_balanced, class);
        let [even_rows, odd_rows] = [0, 1].map(|parity| lines(parity ^ u32::from(is_renumbered)));
        let (b, d) = (lines(0).sets(a)?, lines(1).sets(odd_queens)?);
        Ok(Some(Self {
            size,
            a: even_rows.sets(a)?,
            b,
            c: odd_rows.sets(odd_queens)?,
            d,
            even_rows,
            odd_rows,
            is_renumbered,
        }))
    }

    /// Whether `a` has a weight with a C of that class.
    pub(super) fn admits(&self, a: &Set, class: u32) -> bool {
        self.size % 2 == 1 || a.class <= class
    }

    /// The unit of a C that its plan keeps, and of sets A that it admits.
    pub(super) fn unit(&self, a: Vec<Set>, c: Set) -> Result<UnitSets> {
        let with_weight = |sets: &[Set], is_ranked: bool| {
            let has_weight =
                |set: &Set| if is_ranked { set.class <= c.class } else { set.code <= set.mirror_code };
            memory::collect(sets.iter().copied().filter(has_weight))
        };
        let Self { size, is_renumbered, .. } = *self;
        let (b, d) =
            (with_weight(&self.b, size % 2 == 0 || is_renumbered)?, with_weight(&self.d, !is_renumbered)?);
        Ok(UnitSets { size, a, b, c, d, is_renumbered })
    }
}

impl UnitSets {
    /// How many more queens stand on black than on white. The unit must have a set A.
    pub(super) fn black_surplus(&self) -> i32 {
        2 * (self.a[0].lines | self.c.lines).count_ones() as i32 - self.size as i32
    }

    /// The weight of one of its states.
    #[inline]
    pub(super) fn weight(&self, a: &Set, b: &Set, d: &Set) -> u32 {
        let doubled_if = |holds: bool| 1 + u32::from(holds);
        let c = &self.c;
        if self.size.is_multiple_of(2) {
            doubled_if(self.size > 0)
                * doubled_if(a.class < c.class)
                * doubled_if(b.class < c.class && d.class < c.class)
        } else {
            let (halved, ranked) = if self.is_renumbered { (d, b) } else { (b, d) };
            doubled_if(halved.code != halved.mirror_code)
                * doubled_if(c.code != c.mirror_code)
                * doubled_if(ranked.class < c.class)
        }
    }
}

/// The moment bound, times 12.
fn fits_one_colour(size: u32, k: u32) -> bool {
    let four_w: u32 = (0..k).map(|j| (size - 1 - 2 * (j / 2)).pow(2)).sum();
    4 * (k * k * k - k) <= 6 * four_w
}
