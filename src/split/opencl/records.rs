//! The lattice and the tree of rows, as the flat arrays that the kernels read.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::source::{LISTED, RECIPROCAL_BITS, SQUARES};
use crate::plan::{Strip, grid::bits};
use crate::split::lattice::{self, Lattice, TAIL};
use crate::split::row_tree::{KeyCosts, RowTree};
use crate::split::{cpu, join::Join, placements::Lister, tuning::KEY_TRIES};
use crate::{Result, memory, runtime::Poll};

/// The instructions that make a key's list, where counting one set from a list as long as its parents takes 1.
const MAKING_A_KEY: f64 = 20.0;

/// The nanoseconds by which the host sizes a window's search for keys and its spot checks. They are a small share
/// of a core's, as a device outruns a core.
pub(super) fn care(strip: &Strip<'_>) -> f64 {
    cpu::nanos(strip.grid, strip.queens, strip.extent()) / 32.0
}

/// Lists a lane's placements on the odd rows as slots.
pub(super) fn lister(Join { frame, odd_rows, .. }: &Join<'_>) -> Lister {
    Lister::new(frame, odd_rows[0].0, &|row, column| frame.square(1, row, column))
}

/// A set of rows in the tree. Only a key has more than a parent and a row.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// Its place in the level above.
    pub(super) parent: u32,
    /// The row that it adds to that.
    pub(super) row: u32,
    /// Its sets are neighbours in the planes.
    first_set: u32,
    /// How many sets it has, and how many tail rows, each with the reciprocal.
    pub(super) divisors: [[u32; 2]; 2],
    tail_rows: [u8; LISTED],
}

/// What completes one column set of a key: its first fork, how many forks and columns it has, and those columns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ending([u32; 3], [u8; LISTED]);

/// The lattice's fork: its labels, the places of its three columns among its ending's, and for each label a bit
/// for each distance of tail rows that it rules out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fork([u32; 2], [u8; 4], [u16; 2]);

/// The lines of a word, lowest first.
fn listed(word: u32) -> [u8; LISTED] {
    let mut lines = bits(word);
    from_fn(|_| lines.next().unwrap_or(0) as u8)
}

/// Where [`listed`] has a line.
fn place_in(word: u32, line: u32) -> u8 {
    (word & !(!0 << line)).count_ones() as u8
}

/// The endings of each rank in turn, and their forks.
pub(super) fn endings(lattice: &Lattice) -> Result<(Vec<Ending>, Vec<Fork>)> {
    let (mut endings, mut forks) = (Vec::new(), Vec::new());
    for (own, all) in lattice.endings.iter().flat_map(|of| (0..of.by_set.len()).map(|set| of.of(set))) {
        let numbers = [forks.len() as u32, own.len() as u32, all.count_ones()];
        memory::push(&mut endings, Ending(numbers, listed(all)))?;
        for &lattice::Fork { labels, shared, others: [one, other], distances, .. } in own {
            let columns = [shared, one, other, 0].map(|column| place_in(all, column.into()));
            let clashes = distances.map(|distance| if distance == 0 { !0 } else { 1 << distance });
            memory::push(&mut forks, Fork(labels.map(u32::from), columns, clashes))?;
        }
    }
    Ok((endings, forks))
}

/// One join's tree of rows, level by level.
#[derive(Default)]
pub(super) struct Tree {
    /// Those of a level are in the order of their parents.
    pub(super) nodes: Vec<Node>,
    /// The nodes of each level below the root. The last has the keys.
    pub(super) levels: Vec<Range<usize>>,
    /// For each set in the planes' order: where its key has its two tail rows, and a bit for their distance.
    pub(super) tails: Vec<[[u8; 2]; 2]>,
    /// For each of [`Join::even_rows`], its place in that order.
    pub(super) order: Vec<u32>,
}

impl Tree {
    pub(super) fn new(join: &Join<'_>, care: f64, poll: Poll<'_>) -> Result<Self> {
        let tries = ((care / KEY_TRIES.0) as usize).min(KEY_TRIES.1);
        let root = &RowTree::new(join, KeyCosts { group: 1, making: MAKING_A_KEY, tries }, poll)?;
        let mut tree = Self { order: memory::filled(0, join.even_rows.len())?, ..Self::default() };
        let (key_rows, mut level) = (join.queens[0] - TAIL, vec![root]);
        for size in key_rows.min(1)..=key_rows {
            let first = tree.nodes.len();
            for (upper, parent) in std::mem::take(&mut level).into_iter().zip(0..) {
                // A root that is a key too stands below itself.
                for lower in if size == 0 { std::slice::from_ref(upper) } else { &upper.below } {
                    let row = (lower.rows ^ upper.rows).trailing_zeros();
                    let node = Node { parent, row, ..Node::default() };
                    if size == key_rows {
                        tree.add_key(join, node, lower)?;
                    } else {
                        memory::push(&mut tree.nodes, node)?;
                        memory::push(&mut level, lower)?;
                    }
                }
            }
            tree.levels.push(first..tree.nodes.len());
        }
        Ok(tree)
    }

    /// A key whose squares would not fit in local memory becomes several.
    fn add_key(&mut self, join: &Join<'_>, node: Node, key: &RowTree) -> Result<()> {
        let most_rows = (SQUARES as u32 / (join.frame.width() - key.rows.count_ones())).min(LISTED as u32);
        let mut tails = key.below.iter().map(|set| set.rows ^ key.rows).peekable();
        while tails.peek().is_some() {
            let (mut own, mut rows, first_set) = (Vec::new(), 0, self.tails.len() as u32);
            while let Some(tail) = tails.next_if(|tail| (rows | tail).count_ones() <= most_rows) {
                own.push(tail);
                rows |= tail;
            }
            let divisor = |by: u32| [by, (1 << RECIPROCAL_BITS) / by + 1];
            let divisors = [divisor(own.len() as u32), divisor(rows.count_ones())];
            memory::push(&mut self.nodes, Node { first_set, divisors, tail_rows: listed(rows), ..node })?;
            for (tail, place) in own.into_iter().zip(first_set..) {
                self.order[join.even_rows.partition_point(|&set| set < key.rows | tail)] = place;
                let ends = [tail.trailing_zeros(), tail.ilog2()];
                let distance = (1u16 << (ends[1] - ends[0])).to_le_bytes();
                memory::push(&mut self.tails, [ends.map(|row| place_in(rows, row)), distance])?;
            }
        }
        Ok(())
    }
}
