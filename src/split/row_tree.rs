//! The row sets that the list join visits. Each set of even rows needs only one **key**, which lacks two of its
//! rows, so this chooses few keys with short lists, and then few sets above them.

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::join::Join;
use super::lattice::TAIL;
use super::model::Spread;
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::{Result, memory};

/// The parents that one try drops, and so covers anew.
const DROPPED_IN_A_TRY: usize = 3;
/// A try is kept unless it makes the cover dearer than this. Small losses lead out of dead ends.
const TOLERANCE: f64 = 1.001;

/// A set of rows. Those below it have one row more, and those below a key two: they are the join's own sets.
#[derive(Debug)]
pub(super) struct RowTree {
    pub(super) rows: u32,
    pub(super) below: Vec<RowTree>,
}

/// What a key costs a back end, and how long to look for cheap ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyCosts {
    /// The sets that are counted together, in the time of one.
    pub(super) group: usize,
    /// The time to make a key's lists, where counting one group from them takes 1.
    pub(super) making: f64,
    /// Each takes about ten microseconds.
    pub(super) tries: usize,
}

impl RowTree {
    /// The tree from the empty set down. The join's sets must have [`TAIL`] rows or more.
    pub(super) fn new(join: &Join<'_>, costs: KeyCosts, poll: Poll<'_>) -> Result<Self> {
        let mut nodes = memory::collect(join.even_rows.iter().map(|&rows| Self { rows, below: Vec::new() }))?;
        nodes = Cover::new(join, &nodes, TAIL, costs)?.parents_of(nodes, poll)?;
        let above_keys = KeyCosts { group: 1 << 16, making: 0.0, tries: costs.tries / 10 };
        while nodes[0].rows != 0 {
            nodes = Cover::new(join, &nodes, 1, above_keys)?.parents_of(nodes, poll)?;
        }
        Ok(nodes.swap_remove(0))
    }
}

/// Chooses a parent for each of some children.
struct Cover {
    costs: KeyCosts,
    /// The rows of each set that could be a parent, rising.
    candidates: Vec<u32>,
    /// By candidate, how long its lists are, in no unit.
    lengths: Vec<f64>,
    /// By child, the candidates that lie within it.
    choices: Vec<Vec<usize>>,
    /// By child, its parent. It means nothing while the child waits.
    parents: Vec<usize>,
    /// By candidate, how many children it has, and how many waiting ones it could take.
    loads: Vec<[usize; 2]>,
    cost: f64,
    random: ChaCha8Rng,
}

impl Cover {
    /// The parents lack one or two rows of their children.
    fn new(join: &Join<'_>, children: &[RowTree], lacking: u32, costs: KeyCosts) -> Result<Self> {
        let parts = |child: &RowTree| {
            let rows = child.rows;
            let dropped = bits(rows).flat_map(move |x| bits(rows >> x << x).map(move |y| 1u32 << x | 1 << y));
            dropped.filter(move |dropped| dropped.count_ones() == lacking).map(move |dropped| rows ^ dropped)
        };
        let mut candidates = memory::collect(children.iter().flat_map(parts))?;
        candidates.sort_unstable();
        candidates.dedup();
        let (place, spread) = (|rows| candidates.partition_point(|&other| other < rows), Spread::new(join));
        Ok(Self {
            costs,
            lengths: memory::collect(candidates.iter().map(|&rows| spread.length(rows)))?,
            choices: memory::try_collect(
                children.iter().map(|child| memory::collect(parts(child).map(place))),
            )?,
            parents: memory::filled(0, children.len())?,
            loads: memory::filled([0; 2], candidates.len())?,
            cost: 0.0,
            // A fixed seed makes a count's work the same in every run.
            random: ChaCha8Rng::seed_from_u64(0),
            candidates,
        })
    }

    fn parents_of(mut self, children: Vec<RowTree>, poll: Poll<'_>) -> Result<Vec<RowTree>> {
        self.adopt(memory::collect(0..children.len())?);
        for turn in 0..self.costs.tries {
            if turn % 256 == 255 {
                poll.check()?;
            }
            self.try_again();
        }
        let mut all: Vec<RowTree> = Vec::new();
        for (child, parent) in children.into_iter().zip(self.parents) {
            let rows = self.candidates[parent];
            match all.iter_mut().find(|node| node.rows == rows) {
                Some(node) => memory::push(&mut node.below, child)?,
                None => memory::push(&mut all, RowTree { rows, below: vec![child] })?,
            }
        }
        Ok(all)
    }

    fn cost_of(&self, candidate: usize, load: usize) -> f64 {
        let groups = load.div_ceil(self.costs.group) as f64;
        self.lengths[candidate] * (groups + self.costs.making * groups.min(1.0))
    }

    /// Adds 1 or -1 to the load of a child's parent.
    fn shift(&mut self, child: usize, step: isize) {
        let parent = self.parents[child];
        let (before, after) = (self.loads[parent][0], self.loads[parent][0].wrapping_add_signed(step));
        self.cost += self.cost_of(parent, after) - self.cost_of(parent, before);
        self.loads[parent][0] = after;
    }

    /// Finds parents for the waiting children: again and again the one that is cheapest for each that it takes.
    fn adopt(&mut self, mut waiting: Vec<usize>) {
        while !waiting.is_empty() {
            let choices = || waiting.iter().flat_map(|&child| &self.choices[child]).copied();
            choices().for_each(|candidate| self.loads[candidate][1] += 1);
            let mut best = (f64::INFINITY, 0, 0);
            for candidate in choices() {
                let (load, fitting) =
                    (self.loads[candidate][0], std::mem::take(&mut self.loads[candidate][1]));
                if fitting == 0 {
                    continue;
                }
                // Some noise lets each try come out differently.
                let noise = 1.0 + f64::from(self.random.next_u32() % 1024) * 2e-4;
                let in_whole_groups = fitting.saturating_sub((load + fitting) % self.costs.group);
                for more in [fitting, in_whole_groups].into_iter().filter(|&more| more > 0) {
                    let added = self.cost_of(candidate, load + more) - self.cost_of(candidate, load);
                    if noise * added / (more as f64) < best.0 {
                        best = (noise * added / more as f64, candidate, more);
                    }
                }
            }
            let (_, parent, mut more) = best;
            waiting.retain(|&child| {
                let is_taken = more > 0 && self.choices[child].contains(&parent);
                if is_taken {
                    (self.parents[child], more) = (parent, more - 1);
                    self.shift(child, 1);
                }
                !is_taken
            });
        }
    }

    /// Drops the parents of a few children that are alike, and keeps the new cover unless it is dearer.
    fn try_again(&mut self) {
        let (children, cost) = (self.parents.len(), self.cost);
        let (mut orphans, mut child) = (Vec::new(), self.random.next_u32() as usize % children);
        for _ in 0..DROPPED_IN_A_TRY {
            let parent = self.parents[child];
            if self.loads[parent][0] > 0 {
                for sibling in
                    (0..children).filter(|&other| self.parents[other] == parent).collect::<Vec<_>>()
                {
                    self.shift(sibling, -1);
                    orphans.push((sibling, parent));
                }
            }
            let [choice, first] = [(); 2].map(|()| self.random.next_u32() as usize >> 1);
            let shared = self.choices[child][choice % self.choices[child].len()];
            let mut others = (first..first + children).map(|other| other % children);
            child = others.find(|&other| self.choices[other].contains(&shared)).unwrap_or(child);
        }
        self.adopt(orphans.iter().map(|orphan| orphan.0).collect());
        if self.cost > cost * TOLERANCE {
            for (orphan, parent) in orphans {
                self.shift(orphan, -1);
                self.parents[orphan] = parent;
                self.shift(orphan, 1);
            }
        }
    }
}
