//! Reads the states of a window, for one set A and one set B at a time.

use super::lookup::weight;
use crate::plan::{Factor, Window};
use crate::split::cpu::combine::Counts;
use crate::split::cpu::patch::LINE;
use crate::split::cpu::width::Count;
use crate::split::kernel::prefetch;
use crate::split::layout::POSES;
use crate::{Result, memory};

/// The most lines of a plane that are fetched ahead.
const MOST_LINES: usize = 4096;

/// A set B or D that has a weight, and a placement in the colour in which it is a lane.
#[derive(Clone, Copy)]
pub(super) struct PlacedSet {
    /// In the strip's list.
    pub(super) index: usize,
    factor: Factor,
    pose: usize,
    as_lane: usize,
    /// By pose.
    as_label: [u32; POSES],
}

/// Sets D with one factor and one pose. For each pose of B, it has their parts of black's offsets and of white's.
struct AlikeSets {
    factor: Factor,
    pose: usize,
    offsets: Vec<Vec<[u32; 2]>>,
}

pub(super) struct StateTable {
    b: Vec<PlacedSet>,
    d: Vec<PlacedSet>,
    /// The sets D once more, in the order in which they are quickest to sum.
    alike: Vec<AlikeSets>,
    /// By colour, an offset in each line of the cache that a plane is read in, unless those would not stay there.
    lines: [Vec<usize>; 2],
}

fn lines<T>(lanes: &[PlacedSet], labels: &[PlacedSet]) -> Result<Vec<usize>> {
    let per_line = LINE / size_of::<T>();
    let starts = distinct(lanes.iter().map(|lane| (lane.as_lane / per_line * per_line, lane.pose)))?;
    let all = starts
        .iter()
        .flat_map(|&(start, pose)| labels.iter().map(move |label| start + label.as_label[pose] as usize));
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
    pub(super) fn new<T>(window: &Window, black: &Counts<'_, T>, white: &Counts<'_, T>) -> Result<Self> {
        let placed = |parity: usize, lanes: &Counts<'_, T>, labels: &Counts<'_, T>| {
            let weighted = window.factors[parity].iter().enumerate().filter(|set| *set.1 != [0; 2]);
            memory::collect(weighted.filter_map(|(index, &factor)| {
                let (as_lane, pose) = lanes.offset_of_lane(index)?;
                let as_label = std::array::from_fn(|pose| labels.offset_of_label(index, pose) as u32);
                Some(PlacedSet { index, factor, pose, as_lane, as_label })
            }))
        };
        let (b, d) = (placed(0, white, black)?, placed(1, black, white)?);
        let mut sorted = memory::collect(&d)?;
        sorted.sort_unstable_by_key(|set| (set.factor, set.pose, set.index));
        let alike = sorted.chunk_by(|x, y| (x.factor, x.pose) == (y.factor, y.pose)).map(|sets| {
            let offsets = |pose: usize| {
                memory::collect(sets.iter().map(|set| [set.as_lane as u32, set.as_label[pose]]))
            };
            let offsets = memory::try_collect((0..POSES).map(offsets))?;
            Ok(AlikeSets { factor: sets[0].factor, pose: sets[0].pose, offsets })
        });
        Ok(Self {
            alike: memory::try_collect(alike)?,
            lines: [lines::<T>(&d, &b)?, lines::<T>(&b, &d)?],
            b,
            d,
        })
    }

    /// In the strip's order.
    pub(super) fn sets_b(&self) -> &[PlacedSet] {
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
        b: &PlacedSet,
    ) -> impl Iterator<Item = (usize, u32, [u128; 2])> {
        let offset = |lane: &PlacedSet, label: &PlacedSet| lane.as_lane + label.as_label[lane.pose] as usize;
        self.d.iter().map(move |d| {
            let counts = [black[offset(d, b)], white[offset(b, d)]].map(|count| u128::from(count.into()));
            (d.index, weight(b.factor, d.factor), counts)
        })
    }

    /// The sum of the products of what [`Self::each`] gives.
    #[inline(never)]
    pub(super) fn sum<T: Count>(&self, [black, white]: [&[T]; 2], b: &PlacedSet) -> u128 {
        let sum_of = |sets: &AlikeSets| {
            let (black, white) = (&black[b.as_label[sets.pose] as usize..], &white[b.as_lane..]);
            let product = |&[in_black, in_white]: &[u32; 2]| {
                u128::from(black[in_black as usize].into()) * u128::from(white[in_white as usize].into())
            };
            u128::from(weight(b.factor, sets.factor)) * sets.offsets[b.pose].iter().map(product).sum::<u128>()
        };
        self.alike.iter().map(sum_of).sum()
    }
}
