//! Reads the states of a window, for one set A and one set B at a time.

use crate::plan::{Factor, Window};
use crate::split::blocks::ColumnSet;
use crate::split::cpu::count::Count;
use crate::split::cpu::patch::{LINE, weight};
use crate::split::cpu::planes::Counts;
use crate::split::kernel::prefetch;
use crate::split::layout::POSES;
use crate::{Result, memory};

/// The most cache lines of a plane that are fetched ahead.
const MOST_LINES: usize = 4096;

/// Sets D with one factor and one pose. For each pose of B, it has their parts of black's offsets and of white's.
struct AlikeSets {
    factor: Factor,
    pose: u8,
    offsets: Vec<Vec<[u32; 2]>>,
}

pub(super) struct StateTable {
    b: Vec<ColumnSet>,
    d: Vec<ColumnSet>,
    /// The sets D once more, in the order in which they are quickest to sum.
    alike: Vec<AlikeSets>,
    /// By colour, one offset into each cache line of a plane that is read. Empty if they are too many to stay in the cache.
    lines: [Vec<usize>; 2],
}

fn lines(lanes: &[ColumnSet], labels: &[ColumnSet], per_line: usize) -> Result<Vec<usize>> {
    let starts = distinct(lanes.iter().map(|lane| (lane.place as usize / per_line * per_line, lane.pose)))?;
    let all =
        starts.iter().flat_map(|&(start, pose)| labels.iter().map(move |label| start + label.row(pose)));
    distinct(all.take(if starts.len() * labels.len() < 4 * MOST_LINES { usize::MAX } else { 0 }))
}

/// Each item once, in rising order.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut items = memory::collect(items)?;
    items.sort_unstable();
    items.dedup();
    Ok(items)
}

impl StateTable {
    pub(super) fn new<T: Count>(
        window: &Window,
        black: &Counts<'_, T>,
        white: &Counts<'_, T>,
    ) -> Result<Self> {
        let [b, d] = &window.factors;
        Self::of(white.lane_sets(b, black)?, black.lane_sets(d, white)?, LINE / size_of::<T>())
    }

    fn of(b: Vec<ColumnSet>, d: Vec<ColumnSet>, per_line: usize) -> Result<Self> {
        let mut sorted = memory::collect(&d)?;
        sorted.sort_unstable_by_key(|set| (set.factor, set.pose, set.index));
        let alike = sorted.chunk_by(|x, y| (x.factor, x.pose) == (y.factor, y.pose)).map(|sets| {
            let offsets =
                |pose: u8| memory::collect(sets.iter().map(|set| [set.place, set.row(pose) as u32]));
            let offsets = memory::try_collect((0..POSES as u8).map(offsets))?;
            Ok(AlikeSets { factor: sets[0].factor, pose: sets[0].pose, offsets })
        });
        Ok(Self {
            alike: memory::try_collect(alike)?,
            lines: [lines(&d, &b, per_line)?, lines(&b, &d, per_line)?],
            b,
            d,
        })
    }

    /// The window's sets B, in the strip's order.
    pub(super) fn sets_b(&self) -> &[ColumnSet] {
        &self.b
    }

    /// Starts to fetch that part of some later planes which falls to the set B with this turn.
    pub(super) fn fetch<T>(&self, planes: [&[T]; 2], turn: usize) {
        for (plane, lines) in planes.iter().zip(&self.lines) {
            let own = lines.chunks(lines.len() / self.b.len() + 1).nth(turn).unwrap_or_default();
            own.iter().for_each(|&line| prefetch(plane.as_ptr().wrapping_add(line)));
        }
    }

    /// For each set D in the strip's order: its index, the columns' weight, and each colour's count in its plane.
    pub(super) fn each<T: Count>(
        &self,
        [black, white]: [&[T]; 2],
        b: &ColumnSet,
    ) -> impl Iterator<Item = (usize, u32, [u128; 2])> {
        let offset = |lane: &ColumnSet, label: &ColumnSet| lane.place as usize + label.row(lane.pose);
        self.d.iter().map(move |d| {
            let counts = [black[offset(d, b)], white[offset(b, d)]].map(|count| u128::from(count.into()));
            (d.index.into(), weight(b.factor, d.factor), counts)
        })
    }

    /// The sum of the products of what [`Self::each`] gives.
    #[inline(never)]
    pub(super) fn sum<T: Count>(&self, [black, white]: [&[T]; 2], b: &ColumnSet) -> u128 {
        let sum_of = |sets: &AlikeSets| {
            let (black, white) = (&black[b.row(sets.pose)..], &white[b.place as usize..]);
            let product = |&[in_black, in_white]: &[u32; 2]| {
                u128::from(black[in_black as usize].into()) * u128::from(white[in_white as usize].into())
            };
            u128::from(weight(b.factor, sets.factor))
                * sets.offsets[usize::from(b.pose)].iter().map(product).sum::<u128>()
        };
        self.alike.iter().map(sum_of).sum()
    }
}
