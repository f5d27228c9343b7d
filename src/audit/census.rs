//! Sets, weights, terms and unit numbers, each as `docs/algorithm.md` words it.

/// A set of lines of one parity.
#[derive(Clone, Copy)]
pub(super) struct Set {
    /// A bit for each line.
    pub(super) lines: u32,
    /// X′: the other lines of the parity.
    pub(super) rest: u32,
    code: u32,
    /// The code of X′ in an even n's balanced term, and of X* for an odd n. Otherwise that of X.
    twin: u32,
}

impl Set {
    fn class(&self) -> u32 {
        self.code.min(self.twin)
    }
}

pub(super) struct Term {
    size: u32,
    /// The sets of even lines, which A and B range over, by rising code.
    even: Vec<Set>,
    /// The same for odd lines, C and D.
    odd: Vec<Set>,
}

impl Term {
    /// The term `a`, unless symmetry or the moment bound leaves it out.
    fn new(size: u32, a: u32) -> Option<Self> {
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
        Some(Self { size, even: sets(size, 0, a, is_balanced), odd: sets(size, 1, odd_queens, is_balanced) })
    }

    #[inline]
    pub(super) fn weight(&self, a: &Set, b: &Set, c: &Set, d: &Set) -> u32 {
        let doubled_if = |holds: bool| 1 + u32::from(holds);
        let top = c.class();
        if c.code > c.twin || d.class() > top {
            0
        } else if self.size.is_multiple_of(2) {
            u32::from(a.class() <= top && b.class() <= top)
                * doubled_if(self.size > 0)
                * doubled_if(a.class() < top)
                * doubled_if(b.class() < top && d.class() < top)
        } else {
            u32::from(b.code <= b.twin)
                * doubled_if(b.code != b.twin)
                * doubled_if(c.code != c.twin)
                * doubled_if(d.class() < top)
        }
    }

    /// The sets A of each chunk.
    fn chunks(&self) -> impl Iterator<Item = &[Set]> {
        let t = if self.size <= 18 { 9 } else { 8 };
        self.even.chunk_by(move |x, y| x.code >> t == y.code >> t)
    }

    /// The sets C that make a unit with a chunk, by falling code.
    fn units_of<'a>(&'a self, chunk: &'a [Set]) -> impl Iterator<Item = &'a Set> {
        // If any state has a weight, so has that with the lowest A, B and D.
        let lowest = chunk.iter().min_by_key(|a| a.class());
        let has_weight =
            move |c: &&Set| lowest.is_some_and(|a| self.weight(a, &self.even[0], c, &self.odd[0]) > 0);
        self.odd.iter().rev().filter(has_weight)
    }
}

/// The moment bound, times 12.
fn fits_one_colour(size: u32, k: u32) -> bool {
    let four_w: u32 = (0..k).map(|j| (size - 1 - 2 * (j / 2)).pow(2)).sum();
    4 * (k * k * k - k) <= 6 * four_w
}

/// Every set of `queens` lines of a parity, by rising code.
fn sets(size: u32, parity: u32, queens: u32, is_balanced: bool) -> Vec<Set> {
    let mut order: Vec<u32> = (parity..size).step_by(2).collect();
    order.sort_by_key(|&x| (x.min(size - 1 - x), x));
    let lines_of = |code: u32| (0..).zip(&order).map(|(number, x)| (code >> number & 1) << x).sum::<u32>();
    let code_of = |lines: u32| (0..).zip(&order).map(|(number, x)| (lines >> x & 1) << number).sum::<u32>();
    let codes = (0..1u32 << order.len()).filter(|code| code.count_ones() == queens);
    let set = |code: u32| {
        let (lines, rest) = (lines_of(code), lines_of(!code));
        let twin = match size % 2 {
            1 => code_of(lines.reverse_bits() >> (32 - size)),
            _ if is_balanced => code_of(rest),
            _ => code,
        };
        Set { lines, rest, code, twin }
    };
    codes.map(set).collect()
}

/// A unit's states: every A, B and D here, with its C.
pub(super) struct Unit<'a> {
    pub(super) size: u32,
    pub(super) term: &'a Term,
    pub(super) a: Vec<Set>,
    pub(super) b: Vec<Set>,
    pub(super) c: &'a Set,
    pub(super) d: Vec<Set>,
}

/// The units of one n.
pub(crate) struct Census {
    terms: Vec<Term>,
    /// For each chunk of each term, how many units it has.
    chunk_units: Vec<u64>,
}

impl Census {
    pub(crate) fn new(size: u32) -> Self {
        let terms: Vec<_> = (0..=size.div_ceil(2)).filter_map(|a| Term::new(size, a)).collect();
        let chunk_units = chunks(&terms).map(|(term, chunk)| term.units_of(chunk).count() as u64).collect();
        Self { terms, chunk_units }
    }

    pub(crate) fn units(&self) -> u64 {
        self.chunk_units.iter().sum()
    }

    pub(super) fn unit(&self, mut number: u64) -> Option<Unit<'_>> {
        for ((term, chunk), &units) in chunks(&self.terms).zip(&self.chunk_units) {
            if number >= units {
                number -= units;
                continue;
            }
            let c = term.units_of(chunk).nth(number as usize)?;
            let keep = |sets: &[Set], weight: &dyn Fn(&Set) -> u32| -> Vec<Set> {
                sets.iter().copied().filter(|set| weight(set) > 0).collect()
            };
            let (even, odd) = (&term.even[0], &term.odd[0]);
            return Some(Unit {
                size: term.size,
                term,
                a: keep(chunk, &|a| term.weight(a, even, c, odd)),
                b: keep(&term.even, &|b| term.weight(even, b, c, odd)),
                c,
                d: keep(&term.odd, &|d| term.weight(even, even, c, d)),
            });
        }
        None
    }
}

fn chunks(terms: &[Term]) -> impl Iterator<Item = (&Term, &[Set])> {
    terms.iter().flat_map(|term| term.chunks().map(move |chunk| (term, chunk)))
}
