//! The column sets that the list join visits: every part of every label, up to two columns short of it.

use super::frame::{MAX_REACH, MAX_WIDTH};
use super::layout::Layout;
use crate::plan::grid::{bits, full};
use crate::{Result, memory};

/// The queens that are counted and never put into a list.
pub(super) const TAIL: u32 = 2;

/// The column of a parent that adds no queen. The empty set has one such parent, the root list.
pub(super) const NO_COLUMN: u8 = MAX_WIDTH as u8;

/// Marks a column set that is no part of any label.
const ABSENT: u16 = u16::MAX;

/// A set less one of its columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parent {
    /// Its place in the level before.
    pub(super) index: u16,
    pub(super) column: u8,
}

/// The sets of one size, in the order of the least rank among the labels that have them.
#[derive(Debug, Default)]
pub(super) struct Level {
    /// How many sets a lane of each rank needs.
    pub(super) sets_to: [usize; MAX_REACH + 1],
    /// For each set in turn, one for each of its columns.
    pub(super) parents: Vec<Parent>,
}

/// Two labels that complete one set. Each adds the shared column and one other, so both are counted from three
/// columns' loads. A label without a partner comes twice, the second time with the shared column as its other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub(super) labels: [u16; 2],
    pub(super) shared: u8,
    pub(super) others: [u8; 2],
    /// From the shared column to each other.
    pub(super) distances: [u8; 2],
    /// The three columns times 8, and the two distances times 2. So a processor needs no step to find their data.
    pub(super) scaled: [u8; 5],
}

impl Fork {
    pub(super) fn new(labels: [u16; 2], shared: u8, others: [u8; 2]) -> Self {
        let distances = others.map(|other| other.abs_diff(shared));
        let scaled = [8 * shared, 8 * others[0], 8 * others[1], 2 * distances[0], 2 * distances[1]];
        Self { labels, shared, others, distances, scaled }
    }
}

/// The labels up to one rank that complete each set of the last level.
#[derive(Debug, Default)]
pub(super) struct Endings {
    pub(super) forks: Vec<Fork>,
    /// For each set, where its forks end, and the columns that they have.
    pub(super) by_set: Vec<(u32, u32)>,
}

#[derive(Debug)]
pub(super) struct Lattice {
    /// By the size of their sets, from the empty one to those of the keys.
    pub(super) levels: Vec<Level>,
    /// By rank. Those of a rank that no lane has are empty.
    pub(super) endings: [Endings; MAX_REACH + 1],
}

impl Endings {
    /// The forks of a set, and their columns.
    #[inline]
    pub(super) fn of(&self, set: usize) -> (&[Fork], u32) {
        let start = set.checked_sub(1).map_or(0, |before| self.by_set[before].0);
        let (end, columns) = self.by_set[set];
        (&self.forks[start as usize..end as usize], columns)
    }

    /// Takes the next set's labels, each with the two columns that it adds.
    fn add(&mut self, labels: &mut Vec<(u16, u32)>) -> Result<()> {
        let (column, mut all) = (|word: u32| word.trailing_zeros() as u8, 0);
        while let Some((label, own)) = labels.pop() {
            let partner =
                labels.iter().rposition(|other| other.1 & own != 0).map(|place| labels.remove(place));
            let (second, its) = partner.unwrap_or((label, own & own.wrapping_neg()));
            let shared = own & its;
            let others = [own ^ shared, if partner.is_some() { its ^ shared } else { shared }].map(column);
            memory::push(&mut self.forks, Fork::new([label, second], column(shared), others))?;
            all |= own | its;
        }
        memory::push(&mut self.by_set, (self.forks.len() as u32, all))
    }
}

impl Lattice {
    /// The labels must have [`TAIL`] columns or more.
    pub(super) fn new(layout: &Layout) -> Result<Self> {
        let used = layout.labels.iter().fold(0, |used, label| used | label);
        // By column set, its place in its level. No level has more sets than 16 bits can number.
        let mut places = memory::filled(ABSENT, full(u32::BITS - used.leading_zeros()) as usize + 1)?;
        layout.labels.iter().zip(0..).for_each(|(&label, place)| places[label as usize] = place);

        let (mut sets, mut sets_to) = (memory::copied(&layout.labels)?, layout.labels_to);
        let mut lattice = Self { levels: Vec::new(), endings: Default::default() };
        for dropped in 1..=layout.labels[0].count_ones() {
            let children = sets;
            (sets, sets_to) = parts(&children, sets_to, &mut places)?;
            if let Some(level) = lattice.levels.last_mut() {
                let parent =
                    |set: u32, column: u8| Parent { index: places[(set ^ 1u32 << column) as usize], column };
                let parents = |&set: &u32| bits(set).map(move |column| parent(set, column as u8));
                level.parents = memory::collect(children.iter().flat_map(parents))?;
            }
            if dropped == TAIL {
                lattice.add_endings(layout, &sets, sets_to, &places)?;
            }
            if dropped >= TAIL {
                lattice.levels.push(Level { sets_to, parents: vec![Parent { index: 0, column: NO_COLUMN }] });
            }
        }
        lattice.levels.reverse();
        Ok(lattice)
    }

    fn add_endings(
        &mut self,
        layout: &Layout,
        keys: &[u32],
        keys_to: [usize; MAX_REACH + 1],
        places: &[u16],
    ) -> Result<()> {
        let (all, mut labels) = (places.len() as u32 - 1, Vec::new());
        for rank in (0..=MAX_REACH).filter(|&rank| layout.lanes.iter().any(|lane| lane.rank == rank)) {
            for &key in &keys[..keys_to[rank]] {
                for left in bits(all ^ key) {
                    let pairs = bits((all ^ key) & !1 << left).map(|right| 1 << left | 1 << right);
                    let own = pairs.map(|pair| (places[(key | pair) as usize], pair));
                    labels.extend(own.filter(|label| usize::from(label.0) < layout.labels_to[rank]));
                }
                self.endings[rank].add(&mut labels)?;
            }
        }
        Ok(())
    }

    /// About the most bytes that the lattice of so many labels takes while it is made.
    pub(super) fn bytes(labels: f64, queens: u32, width: u32) -> f64 {
        let pairs = f64::from(queens * queens) / 2.0;
        f64::from(2 << width) + labels * (3.0 * pairs * size_of::<Fork>() as f64 + 16.0 * f64::from(queens))
    }
}

/// The sets that have one column fewer than some of `sets`, with how many each rank needs. It enters their places.
fn parts(
    sets: &[u32],
    sets_to: [usize; MAX_REACH + 1],
    places: &mut [u16],
) -> Result<(Vec<u32>, [usize; MAX_REACH + 1])> {
    let (mut parts, mut parts_to, mut done) = (Vec::new(), sets_to, 0);
    for (&end, parts_to) in sets_to.iter().zip(&mut parts_to) {
        let first = parts.len();
        for part in sets[done..end].iter().flat_map(|&set| bits(set).map(move |column| set ^ 1 << column)) {
            if std::mem::replace(&mut places[part as usize], 0) == ABSENT {
                memory::push(&mut parts, part.reverse_bits())?;
            }
        }
        // In the labels' own order, neighbours share most of their parents and of their counters.
        parts[first..].sort_unstable();
        (done, *parts_to) = (end, parts.len());
    }
    for (part, place) in parts.iter_mut().zip(0..) {
        *part = part.reverse_bits();
        places[*part as usize] = place;
    }
    Ok((parts, parts_to))
}
