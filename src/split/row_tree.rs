//! The row sets that the list join visits. Each set of even rows needs only one **key**, which lacks two of its
//! rows, so this chooses few keys with short lists, and then few sets above them.

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::join::Join;
use super::lattice::TAIL;
use super::model::Spread;
use super::tuning::{DROPPED_IN_A_TRY, MAKING_A_NODE, NOISE, TOLERANCE};
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::{Result, memory};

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
    /// The time to make a key's lists, where counting one group from lists as long as its parent's takes 1.
    pub(super) making: f64,
    /// Each takes about ten microseconds.
    pub(super) tries: usize,
}

impl RowTree {
    /// The tree from the empty set down. The join's sets must have [`TAIL`] rows or more.
    pub(super) fn new(join: &Join<'_>, costs: KeyCosts, poll: Poll<'_>) -> Result<Self> {
        let mut nodes = memory::collect(join.even_rows.iter().map(|&rows| Self { rows, below: Vec::new() }))?;
        let (spread, above_keys) =
            (Spread::new(join), KeyCosts { group: 1, making: MAKING_A_NODE, tries: costs.tries / 8 });
        nodes = Cover::new(&spread, &nodes, TAIL, costs)?.parents_of(nodes, poll)?;
        while nodes[0].rows != 0 {
            nodes = Cover::new(&spread, &nodes, 1, above_keys)?.parents_of(nodes, poll)?;
        }
        Ok(nodes.swap_remove(0))
    }
}

/// A set of rows that could be a parent.
struct Candidate {
    rows: u32,
    /// The cost of making its lists, and that of using them for one group of children.
    costs: [f64; 2],
    /// How many children it has, and how many waiting ones it could take.
    load: usize,
    fitting: usize,
}

/// Chooses a parent for each of some children.
struct Cover {
    tries: usize,
    /// By a number of children, the groups that they make, and the children beyond the last whole group.
    groups: Vec<(f64, usize)>,
    candidates: Vec<Candidate>,
    /// By child, its rows, and the candidates that lie within them.
    rows: Vec<u32>,
    choices: Vec<Vec<usize>>,
    /// By child, its parent. It means nothing while the child waits.
    parents: Vec<usize>,
    cost: f64,
    random: ChaCha8Rng,
}

impl Cover {
    /// The parents lack one or two rows of their children.
    fn new(
        spread: &Spread,
        children: &[RowTree],
        lacking: u32,
        KeyCosts { group, making, tries }: KeyCosts,
    ) -> Result<Self> {
        let parts = |&rows: &u32| {
            let dropped = bits(rows).flat_map(move |x| bits(rows >> x << x).map(move |y| 1u32 << x | 1 << y));
            dropped.filter(move |dropped| dropped.count_ones() == lacking).map(move |dropped| rows ^ dropped)
        };
        let rows = memory::collect(children.iter().map(|child| child.rows))?;
        let mut all = memory::collect(rows.iter().flat_map(parts))?;
        all.sort_unstable();
        all.dedup();
        let place = |rows| all.partition_point(|&other| other < rows);
        let candidate = |&rows: &u32| {
            let [own, parents] = spread.lengths(rows);
            Candidate { rows, costs: [making * parents, own], load: 0, fitting: 0 }
        };
        Ok(Self {
            tries,
            groups: memory::collect(
                (0..=rows.len()).map(|load| (load.div_ceil(group) as f64, load % group)),
            )?,
            candidates: memory::collect(all.iter().map(candidate))?,
            choices: memory::try_collect(rows.iter().map(|rows| memory::collect(parts(rows).map(place))))?,
            parents: memory::filled(0, rows.len())?,
            rows,
            cost: 0.0,
            // A fixed seed makes a count's work the same in every run.
            random: ChaCha8Rng::seed_from_u64(0),
        })
    }

    fn parents_of(mut self, children: Vec<RowTree>, poll: Poll<'_>) -> Result<Vec<RowTree>> {
        self.adopt(memory::collect(0..children.len())?);
        for turn in 0..self.tries {
            if turn % 256 == 255 {
                poll.check()?;
            }
            self.try_again(TOLERANCE * (1.0 - turn as f64 / self.tries as f64));
        }
        let mut all: Vec<RowTree> = Vec::new();
        for (child, parent) in children.into_iter().zip(self.parents) {
            let rows = self.candidates[parent].rows;
            match all.iter_mut().find(|node| node.rows == rows) {
                Some(node) => memory::push(&mut node.below, child)?,
                None => memory::push(&mut all, RowTree { rows, below: vec![child] })?,
            }
        }
        Ok(all)
    }

    /// What a candidate's cost would grow by, were this its load.
    fn change(&self, candidate: &Candidate, load: usize) -> f64 {
        let (before, after) = (self.groups[candidate.load].0, self.groups[load].0);
        candidate.costs[0] * (after.min(1.0) - before.min(1.0)) + candidate.costs[1] * (after - before)
    }

    /// Adds 1 or -1 to the load of a child's parent.
    fn shift(&mut self, child: usize, step: isize) {
        let parent = self.parents[child];
        let load = self.candidates[parent].load.wrapping_add_signed(step);
        self.cost += self.change(&self.candidates[parent], load);
        self.candidates[parent].load = load;
    }

    /// Finds parents for the waiting children: again and again the one that is cheapest for each that it takes.
    fn adopt(&mut self, mut waiting: Vec<usize>) {
        // Each with a little noise on its cost, so that each try comes out differently.
        let mut open = Vec::new();
        for &choice in waiting.iter().flat_map(|&child| &self.choices[child]) {
            self.candidates[choice].fitting += 1;
            if self.candidates[choice].fitting == 1 {
                open.push((choice, 1.0 + NOISE * f64::from(self.random.next_u32()) / f64::from(u32::MAX)));
            }
        }
        while !waiting.is_empty() {
            let (mut least, mut parent, mut more) = (f64::INFINITY, 0, 0);
            open.retain(|&(choice, noise)| {
                let candidate @ &Candidate { load, fitting, .. } = &self.candidates[choice];
                for taken in [fitting, fitting.saturating_sub(self.groups[load + fitting].1)] {
                    let cost = noise * self.change(candidate, load + taken);
                    if cost < least * taken as f64 {
                        (least, parent, more) = (cost / taken as f64, choice, taken);
                    }
                }
                fitting > 0
            });
            let rows = self.candidates[parent].rows;
            waiting.retain(|&child| {
                let is_taken = more > 0 && self.rows[child] & rows == rows;
                if is_taken {
                    (self.parents[child], more) = (parent, more - 1);
                    self.shift(child, 1);
                    self.choices[child].iter().for_each(|&choice| self.candidates[choice].fitting -= 1);
                }
                !is_taken
            });
        }
    }

    /// Drops the parents of a few children that are alike, and covers them anew. It keeps a cover that is dearer by up
    /// to this share, since small losses lead out of dead ends.
    fn try_again(&mut self, tolerance: f64) {
        let (children, cost) = (self.parents.len(), self.cost);
        let (mut orphans, mut child) = (Vec::new(), self.random.next_u32() as usize % children);
        for _ in 0..DROPPED_IN_A_TRY {
            let parent = self.parents[child];
            for sibling in 0..if self.candidates[parent].load > 0 { children } else { 0 } {
                if self.parents[sibling] == parent {
                    self.shift(sibling, -1);
                    orphans.push((sibling, parent));
                }
            }
            let [choice, first] =
                [self.choices[child].len(), children].map(|all| self.random.next_u32() as usize % all);
            let shared = self.candidates[self.choices[child][choice]].rows;
            child = (first..children)
                .chain(0..first)
                .find(|&other| self.rows[other] & shared == shared)
                .unwrap_or(child);
        }
        self.adopt(orphans.iter().map(|orphan| orphan.0).collect());
        if self.cost > cost * (1.0 + tolerance) {
            for (orphan, parent) in orphans {
                self.shift(orphan, -1);
                self.parents[orphan] = parent;
                self.shift(orphan, 1);
            }
        }
    }
}
