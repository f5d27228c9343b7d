//! The list join. It takes one lane at a time, and keeps the partial placements that have the same rows and columns
//! together in dense lists.

mod cost;
mod descent;
mod transfer;

pub(super) use cost::{bytes, nanos};
pub(super) use descent::ListBuffers;

use super::count::{Count, Plane};
use super::crew::{Crew, Scratch, Stage};
use crate::plan::grid::bits;
use crate::runtime::Poll;
use crate::split::blocks::{Member, PlaneMap};
use crate::split::frame::{Frame, MAX_WIDTH};
use crate::split::join::Join;
use crate::split::kernel::LANES;
use crate::split::kernel::lists::{GROUP, Group, LINE_SLOTS, Squares, slot_bits};
use crate::split::lattice::TAIL;
use crate::split::model::Extent;
use crate::split::placements::Lister;
use crate::split::row_tree::{KeyCosts, RowTree};
use crate::split::tuning::{KEY_TRIES, MAKING_A_KEY, PRICES};
use crate::{Result, memory};
use descent::Descent;
use transfer::{LanePlanes, Sink};

/// A set of rows above the keys, with what is made from its lists.
#[derive(Default)]
struct Branch {
    /// Each with the squares of the row that it adds.
    below: Vec<(Squares, Branch)>,
    /// The groups of the keys below it. Those of one key are neighbours.
    groups: Vec<Group>,
    owners: Vec<GroupOwner>,
    /// The groups of all keys that come from it, however far below.
    load: usize,
}

/// The key and the sets of one group.
struct GroupOwner {
    squares: Squares,
    key: u32,
    /// Their places in [`Join::even_rows`].
    sets: Vec<usize>,
}

/// A join with its keys chosen. Each rank is a stage, with a task for each lane.
pub(super) struct ListJoin<'a> {
    join: &'a Join<'a>,
    crew: &'a Crew,
    pub(super) map: PlaneMap,
    /// Its lists are a lane's placements on the odd rows. `None` if there are too few even rows for a key.
    root: Option<Branch>,
    nanos: f64,
}

/// The squares of one row, or of none. A closed square takes every diagonal, and so leaves only padding.
fn squares(frame: &Frame<'_>, row: Option<u32>) -> Squares {
    std::array::from_fn(|column| match row {
        Some(row) if column < MAX_WIDTH && frame.open_in_even_row(row) >> column & 1 == 1 => {
            slot_bits(frame.diagonals(0, row, column as u32))
        }
        Some(_) => !0,
        None => 0,
    })
}

impl Branch {
    /// The branch of some rows, with these nodes below it.
    fn new(join: &Join<'_>, rows: u32, nodes: &[RowTree]) -> Result<Self> {
        let mut branch = Self::default();
        for node in nodes {
            let squares = squares(&join.frame, bits(node.rows ^ rows).next());
            if node.rows.count_ones() + TAIL < join.queens[0] {
                let below = Self::new(join, node.rows, &node.below)?;
                branch.load += below.load;
                memory::push(&mut branch.below, (squares, below))?;
                continue;
            }
            let tails = memory::collect(node.below.iter().map(|set| set.rows ^ node.rows))?;
            let mut left = &tails[..];
            while let Some(tails) = left.split_off(..Group::fitting(left)).filter(|tails| !tails.is_empty()) {
                let place = |tail: &u32| join.even_rows.partition_point(|&rows| rows < node.rows | tail);
                let sets = tails.iter().map(place).collect();
                memory::push(&mut branch.groups, Group::new(&join.frame, tails))?;
                memory::push(&mut branch.owners, GroupOwner { squares, key: node.rows, sets })?;
                branch.load += 1;
            }
        }
        Ok(branch)
    }
}

impl<'a> ListJoin<'a> {
    pub(super) fn new(join: &'a Join<'a>, crew: &'a Crew, poll: Poll<'_>) -> Result<Self> {
        crew.try_kernel()?;
        let (map, nanos) = (PlaneMap::whole(join)?, nanos(&PRICES, &join.sizes(), Extent::of(join)));
        let mut root = None;
        if join.queens[0] >= TAIL && !map.members.is_empty() {
            join.layout.lattice()?;
            let tries = ((nanos / KEY_TRIES.0) as usize).min(KEY_TRIES.1);
            let tree = RowTree::new(join, KeyCosts { group: GROUP, making: MAKING_A_KEY, tries }, poll)?;
            root = Some(Branch::new(join, 0, &[tree])?);
        }
        Ok(Self { join, crew, map, root, nanos })
    }

    fn by_rank(&self) -> impl Iterator<Item = &[Member]> {
        self.map.members.chunk_by(|&x, &y| self.join.lane(x).rank == self.join.lane(y).rank)
    }

    pub(super) fn stages(&self) -> Vec<Stage> {
        let counts =
            |same: &[Member]| (same.len() * self.join.layout.labels_to[self.join.lane(same[0]).rank]) as f64;
        let all = self.by_rank().map(counts).sum::<f64>().max(1.0);
        self.by_rank()
            .map(|same| Stage { tasks: same.len(), nanos: self.nanos * counts(same) / all })
            .collect()
    }

    /// Adds one lane's counts to the planes of all the join's sets. Returns whether every count still fits.
    pub(super) fn run<T: Count>(
        &self,
        stage: usize,
        task: usize,
        planes: &[&Plane<'_, T>],
        scratch: &mut Scratch,
        poll: Poll<'_>,
    ) -> Result<bool> {
        let Join { frame, layout, odd_rows, even_rows, .. } = self.join;
        let index = self.by_rank().take(stage).map(<[_]>::len).sum::<usize>() + task;
        let (member, block) = (self.map.members[index], self.map.blocks[index / LANES]);
        let (lane, rows) = (self.join.lane(member), odd_rows[member.odd_rows].0);
        let mut lister = Lister::new(frame, rows, &|row, column| slot_bits(frame.diagonals(1, row, column)));
        let slots = lister.list(lane.columns, poll)?;
        slots.iter_mut().for_each(|slot| *slot = !*slot);

        let (lane_place, rows_in_block) = (index % LANES, layout.labels_to[block.rank]);
        let mut planes = LanePlanes { planes, offset: block.offset, rows_in_block, lane_place, fits: true };
        let Some(root) = &self.root else {
            for (set, &rows) in even_rows.iter().enumerate() {
                let squares = squares(frame, bits(rows).next());
                for (label, &columns) in layout.labels[..layout.labels_to[lane.rank]].iter().enumerate() {
                    let square = squares[columns.trailing_zeros() as usize % 32];
                    let count = slots.iter().filter(|&slot| square != !0 && slot & square == square).count();
                    planes.add_one(set, label, count as u64);
                }
            }
            return Ok(planes.fits);
        };
        memory::grow(slots, slots.len().next_multiple_of(LINE_SLOTS), 0)?;
        Descent::run(self, lane.rank, root, slots, &mut planes, scratch, poll)?;
        Ok(planes.fits)
    }

    /// Puts a plane in the order of the map, once every lane has been added to it.
    pub(super) fn finish<T: Count>(&self, plane: &mut [T]) {
        for block in &self.map.blocks {
            transfer::by_label(&mut plane[block.offset..][..self.join.layout.labels_to[block.rank] * LANES]);
        }
    }
}
