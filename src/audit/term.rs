//! The terms and the symmetry weights, which both plans share.

use super::lines::{Alphabet, Classifier, Set};

/// The sets that make one term's states.
pub(super) struct TermSets {
    pub(super) size: u32,
    pub(super) even_lines: Alphabet,
    pub(super) odd_lines: Alphabet,
    /// The sets of even lines, which A and B range over, by rising code.
    pub(super) even: Vec<Set>,
    /// The same for odd lines, C and D.
    pub(super) odd: Vec<Set>,
}

/// The sets that make one unit's states of weight above 0: every A, B and D here, with its C.
pub(super) struct UnitSets {
    pub(super) size: u32,
    pub(super) a: Vec<Set>,
    pub(super) b: Vec<Set>,
    pub(super) c: Set,
    pub(super) d: Vec<Set>,
}

impl TermSets {
    /// The term `a`, unless symmetry or the moment bound leaves it out.
    pub(super) fn new(size: u32, a: u32, class: Classifier) -> Option<Self> {
        let odd_queens = a.checked_sub(size % 2)?;
        let black_queens = a + odd_queens;
        let is_mirror_term = size.is_multiple_of(2) && a < size / 2 - a;
        if is_mirror_term
            || !fits_one_colour(size, black_queens)
            || !fits_one_colour(size, size - black_queens)
        {
            return None;
        }
        let is_balanced = size.is_multiple_of(2) && a == size / 2 - a;
        let [even_lines, odd_lines] = [0, 1].map(|parity| Alphabet::new(size, parity, is_balanced, class));
        Some(Self { size, even: even_lines.sets(a), odd: odd_lines.sets(odd_queens), even_lines, odd_lines })
    }

    /// Whether `a` has a weight with a C of that class.
    pub(super) fn admits(&self, a: &Set, class: u32) -> bool {
        self.size % 2 == 1 || a.class <= class
    }

    /// The unit of a C that its plan keeps, and of sets A that it admits.
    pub(super) fn unit(&self, a: Vec<Set>, c: Set) -> UnitSets {
        let has_weight =
            |b: &Set| if self.size % 2 == 1 { b.code <= b.mirror_code } else { b.class <= c.class };
        let b = self.even.iter().copied().filter(has_weight).collect();
        let d = self.odd.iter().copied().filter(|d| d.class <= c.class).collect();
        UnitSets { size: self.size, a, b, c, d }
    }
}

impl UnitSets {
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
            doubled_if(b.code != b.mirror_code)
                * doubled_if(c.code != c.mirror_code)
                * doubled_if(d.class < c.class)
        }
    }
}

/// The moment bound, times 12.
fn fits_one_colour(size: u32, k: u32) -> bool {
    let four_w: u32 = (0..k).map(|j| (size - 1 - 2 * (j / 2)).pow(2)).sum();
    4 * (k * k * k - k) <= 6 * four_w
}
