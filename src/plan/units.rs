//! Numbers a count's units, and turns numbers into requests to an engine.

use std::ops::Range;

use super::grid::{Grid, MAX_SIZE, reversed, rotated};
use super::group::{Group, Slide};
use super::strip::{Strip, Window};
use super::term::{Classify, LineSet, Symmetry, Term};
use super::{first, second};
use crate::board::Remainder;
use crate::runtime::Watch;
use crate::{Board, Error, Options, Result, memory};

/// Units that share no counts are computed together, to fill the vectors, until they have this many sets D
/// between them.
const COLUMN_SETS_TOGETHER: usize = 512;
/// The most units that are put together so.
const MOST_TOGETHER: usize = 16;
/// The least share of the first one's states that the others have.
const ALIKE: f64 = 0.5;

/// The units of a plain board's count. They depend on n and the plan's version alone, and their subtotals
/// add up to the count.
#[derive(Debug)]
pub struct Plan {
    grid: Grid,
    version: u32,
    terms: Vec<Term>,
    groups: Vec<NumberedGroup>,
}

#[derive(Debug)]
struct NumberedGroup {
    group: Group,
    term: usize,
    first_unit: u64,
    /// The classes of the chunk's sets, rising, where its units differ in how many they have.
    classes: Vec<u32>,
    /// How many sets A its first unit has.
    sets: usize,
}

impl Plan {
    /// The version of the plan that [`Plan::new`] makes. It will never make another.
    pub const VERSION: u32 = 1;

    /// The largest n that has a plan.
    pub const MAX_SIZE: u32 = MAX_SIZE;

    /// Plan 1 for the plain board with `size` rows.
    pub fn new(size: u32) -> Result<Self> {
        Self::with_version(size, Self::VERSION)
    }

    /// Plan 1 or plan 2 for the plain board with `size` rows. Plan 2 is faster, on large even boards by far.
    pub fn with_version(size: u32, version: u32) -> Result<Self> {
        Self::check_size(size)?;
        Self::check_version(version)?;
        let symmetry = if size.is_multiple_of(2) { Symmetry::EvenBoard } else { Symmetry::OddBoard };
        Self::of(if version == 1 { Grid::plain(size) } else { second::grid(size) }, symmetry, version)
    }

    /// The version whose count of the plain board with so many rows is quickest. Today that is 2 for every size.
    pub fn fastest_version(_size: u32) -> u32 {
        2
    }

    /// A plan that uses no symmetry, for any board of at most [`Plan::MAX_SIZE`] rows. `None` if it
    /// plainly has no solution.
    pub(crate) fn restricted(board: &Board) -> Result<Option<Self>> {
        let watch = Watch::new(&Options::new());
        let free = Remainder::of(board, MAX_SIZE as usize, "the colour split", watch.worker())?;
        let Some(free) = free else { return Ok(None) };
        // Odd rows go into a join's table, where they cost less than in its stream.
        let is_flipped = 2 * free.rows.iter().filter(|&row| row % 2 == 1).count() < free.rows.len();
        let grid = Grid::restricted(board.size(), &free, is_flipped);
        Self::of(grid, Symmetry::None, 1).map(Some)
    }

    /// The board's row for one of the grid's.
    pub(crate) fn board_row(&self, row: u32) -> u32 {
        if self.grid.is_flipped { self.size() - 1 - row } else { row }
    }

    pub(crate) fn check_version(version: u32) -> Result<()> {
        match version {
            1 | 2 => Ok(()),
            _ => Err(Error::InvalidArgument(format!("there is no plan {version}: choose 1 or 2"))),
        }
    }

    pub(crate) fn check_size(size: u32) -> Result<()> {
        if size > MAX_SIZE {
            return Err(Error::TooLarge(format!(
                "n = {size} is past the largest plain count, n = {MAX_SIZE}"
            )));
        }
        Ok(())
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let lists =
            self.terms.iter().flat_map(|term| term.columns.iter().chain([&term.even_rows, &term.odd_rows]));
        let sets: usize = lists.map(|sets| sets.capacity() * size_of::<LineSet>()).sum();
        let classes: usize = self.groups.iter().map(|group| size_of_val(&group.classes[..])).sum();
        (sets + classes + self.groups.capacity() * size_of::<NumberedGroup>()) as u64
    }

    fn of(grid: Grid, symmetry: Symmetry, version: u32) -> Result<Self> {
        Self::amended(grid, symmetry, version, |_| ())
    }

    /// The plan whose terms are what `amend` makes of the grid's.
    pub(super) fn amended(
        grid: Grid,
        symmetry: Symmetry,
        version: u32,
        amend: impl FnOnce(&mut Vec<Term>),
    ) -> Result<Self> {
        type Groups = fn(&Grid, &Term) -> Result<Vec<Group>>;
        let (classify, groups_of): (Classify, Groups) = match version {
            1 => (first::class, first::groups),
            _ => (second::class, second::groups),
        };
        let mut terms = Term::all(&grid, symmetry, classify)?;
        amend(&mut terms);
        terms.retain(|term| !term.columns.iter().any(Vec::is_empty));
        let (mut groups, mut first_unit) = (Vec::new(), 0);
        for (index, term) in terms.iter().enumerate() {
            for group in groups_of(&grid, term)? {
                let chunk = term.even_rows[group.chunk.clone()].iter().map(|set| set.class);
                let (mut classes, units) = (Vec::new(), u64::from(group.units));
                let sets = match group.slide {
                    Some(slide) => chunk.filter(|&class| class <= slide.leader.class).count(),
                    None => {
                        memory::reserve(&mut classes, chunk.len())?;
                        classes.extend(chunk);
                        classes.sort_unstable();
                        classes.len()
                    }
                };
                memory::push(&mut groups, NumberedGroup { group, term: index, first_unit, classes, sets })?;
                first_unit += units;
            }
        }
        Ok(Self { grid, version, terms, groups })
    }

    /// The board's size.
    pub fn size(&self) -> u32 {
        self.grid.size
    }

    /// Which definition of the units it follows.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> u64 {
        self.groups.last().map_or(0, |last| last.units().end)
    }

    /// A number that divides the weights of all of a unit's states, and so its subtotal. It is 1 if there
    /// is no such unit.
    pub fn divisor(&self, unit: u64) -> u32 {
        if unit < self.units() { self.odd_rows(unit).images } else { 1 }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The units of each term in turn.
    pub(crate) fn term_units(&self) -> impl Iterator<Item = Range<u64>> {
        let terms = self.groups.chunk_by(|x, y| x.term == y.term);
        terms.map(|groups| groups[0].first_unit..groups[groups.len() - 1].units().end)
    }

    /// By colour, a unit's queens on even rows and on odd rows.
    pub(crate) fn queens(&self, unit: u64) -> [[u32; 2]; 2] {
        self.terms[self.group(unit).term].queens
    }

    /// How many sets A, B and D a unit's states range over.
    pub(crate) fn extent(&self, unit: u64) -> [usize; 3] {
        let group = self.group(unit);
        let term = &self.terms[group.term];
        let (class, sets) = match group.group.slide {
            Some(slide) => (slide.leader.class, group.sets),
            None => {
                let class = term.odd_rows[(unit - group.first_unit) as usize].class;
                (class, group.classes.partition_point(|&other| other <= class))
            }
        };
        let [b, d] = term.columns_beside(class).map(<[_]>::len);
        [sets, b, d]
    }

    /// How many units, from this one on, share counts and so should not be parted.
    pub(crate) fn inseparable_from(&self, unit: u64) -> u64 {
        let group = self.group(unit);
        if group.group.slide.is_some() { group.units().end - unit } else { 1 }
    }

    /// Cuts rising units into those that make one strip each.
    pub(crate) fn strips<'a>(&self, mut units: &'a [u64]) -> impl Iterator<Item = &'a [u64]> {
        std::iter::from_fn(move || {
            let &first = units.first()?;
            let group = self.group(first);
            let mut length = units.partition_point(|&unit| unit < group.units().end);
            if group.group.slide.is_none() {
                // All get the sets of the first, which has most.
                let states = |unit: u64| self.extent(unit).iter().map(|&sets| sets as f64).product::<f64>();
                let most =
                    COLUMN_SETS_TOGETHER.div_ceil(self.extent(first)[2]).min(MOST_TOGETHER).min(length);
                length = units[..most].partition_point(|&unit| states(unit) >= ALIKE * states(first));
            }
            units.split_off(..length)
        })
    }

    /// The request whose windows' sums are the subtotals of `units`, which are one of [`Plan::strips`].
    pub(crate) fn strip(&self, units: &[u64]) -> Result<Strip<'_>> {
        self.whole_strip(units)?.without_empty_sets()
    }

    pub(crate) fn whole_strip(&self, units: &[u64]) -> Result<Strip<'_>> {
        let (group, top) = (self.group(units[0]), self.odd_rows(units[0]).class);
        let term = &self.terms[group.term];
        let columns = term.columns_beside(top);
        let chunk = term.even_rows[group.group.chunk.clone()].iter().filter(|set| set.class <= top);
        let window = |&unit: &u64| {
            let c = self.odd_rows(unit);
            let rows = |word: u32, parity: usize| match group.group.slide {
                None => [word, word ^ self.grid.rows[parity]],
                Some(slide) => self.slid(word, parity, slide, group, unit),
            };
            let factors = |sets: &[LineSet]| memory::collect(sets.iter().map(|&set| Term::factor(set, c)));
            Ok(Window {
                odd_rows: rows(c.word, 1),
                even_rows: memory::collect(chunk.clone().map(|&a| (rows(a.word, 0), term.row_weight(a, c))))?,
                factors: [factors(columns[0])?, factors(columns[1])?],
            })
        };
        let colourings = |parity: usize| {
            memory::collect(
                columns[parity].iter().map(|set| [set.word, set.word ^ self.grid.columns[parity]]),
            )
        };
        Ok(Strip {
            grid: &self.grid,
            queens: term.queens,
            columns: [colourings(0)?, colourings(1)?],
            windows: memory::try_collect(units.iter().map(window))?,
        })
    }

    /// A unit's rows of one parity, where they lie among those of its whole strip. `word` is the leader, or
    /// a set of the chunk.
    fn slid(&self, word: u32, parity: usize, slide: Slide, group: &NumberedGroup, unit: u64) -> [u32; 2] {
        let grid = &self.grid;
        let middle = second::middle(grid, slide, group.group.units);
        let pattern = if parity == 0 { second::pattern(grid, word, middle) } else { word };
        let first_line = second::first_line(parity, self.window(slide, group, unit));
        let black = rotated(pattern, grid.height(parity), first_line);
        let shift = first_line + 1 - slide.first / 2 + if parity == 0 { grid.first_row } else { 0 };
        [black, black ^ grid.rows[parity]].map(|word| word << shift)
    }

    fn window(&self, slide: Slide, group: &NumberedGroup, unit: u64) -> u32 {
        slide.first + (unit - group.first_unit) as u32 * second::step(&self.grid)
    }

    /// A unit's set C, or the pattern of which its window shows that set, with the set's class and images.
    fn odd_rows(&self, unit: u64) -> LineSet {
        let group = self.group(unit);
        let term = &self.terms[group.term];
        match group.group.slide {
            None => term.odd_rows[(unit - group.first_unit) as usize],
            Some(slide) if term.symmetry == Symmetry::OddBoard => {
                let word = second::shown(&self.grid, slide.leader.word, 1, self.window(slide, group, unit));
                LineSet { images: 1 + u32::from(word != reversed(word, self.grid.height(1))), ..slide.leader }
            }
            Some(slide) => slide.leader,
        }
    }

    fn group(&self, unit: u64) -> &NumberedGroup {
        &self.groups[self.groups.partition_point(|group| group.units().end <= unit)]
    }
}

impl NumberedGroup {
    fn units(&self) -> Range<u64> {
        self.first_unit..self.first_unit + u64::from(self.group.units)
    }
}
