//! Cuts a search into units, in order and on demand, each a fraction of a millisecond's work.
//!
//! A unit is a node whose share of the tree is under a threshold. No formula gives the work per share
//! of a restricted board, so each finished unit's cost steers the threshold.

use super::grid::{Grid, Node};
use super::tree::{Order, Step, Tree};
use super::walker::{Engine, Walker};
use crate::{Kernel, Result};

/// The cost to aim for: well above that of a lock, with solutions that still fit a core's cache.
const UNIT_COST: f64 = 200_000.0;

/// This many dead ends with no unit mean that the search dies out above the threshold.
const MAX_DEAD_ENDS: u32 = 32;

pub(super) struct Splitter {
    tree: Tree<u128>,
    /// A start that is small enough to be the only unit, until it is handed out.
    whole: Option<Node>,
    /// Until a cost is known, the threshold is 0 and units have this many free columns.
    first_columns: u32,
    threshold: f64,
}

/// Where a unit lies, and how it was cut.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    /// The fraction of the search that comes before it.
    pub(super) position: f64,
    threshold: f64,
}

impl Splitter {
    pub(super) fn new(grid: &Grid, start: Node, engine: Engine, kernel: Kernel) -> Result<Self> {
        let (order, first_columns) = match engine {
            Engine::Sweep => (Order::ForcedFirst, 11),
            Engine::Tree(order) => (order, 7),
        };
        let mut tree = Tree::new(grid, order, kernel)?;
        let mut whole = Some(start);
        if let Some(start) = whole.take_if(|start| start.columns.count_ones() > first_columns) {
            tree.start(grid, &start);
        }
        Ok(Self { tree, whole, first_columns, threshold: 0.0 })
    }

    /// Writes the next unit to `node`. It has at least two free columns, unless it is the whole search.
    pub(super) fn next(&mut self, grid: &Grid, node: &mut Node) -> Option<Ticket> {
        if let Some(whole) = self.whole.take() {
            *node = whole;
            return Some(Ticket { position: 0.0, threshold: 1.0 });
        }
        let mut dead_ends = 0;
        loop {
            match self.tree.step(grid) {
                Step::End => return None,
                Step::Solution => unreachable!("a path is cut while it has two free columns"),
                Step::Dead => dead_ends += 1,
                Step::Inner => {
                    let share = self.tree.share();
                    if dead_ends >= MAX_DEAD_ENDS {
                        self.threshold = self.threshold.max(share);
                    }
                    let least_columns = if self.threshold == 0.0 { self.first_columns } else { 2 };
                    if share <= self.threshold || self.tree.free_columns() <= least_columns {
                        let ticket =
                            Ticket { position: self.tree.position(), threshold: self.threshold.max(share) };
                        self.tree.cut(node);
                        return Some(ticket);
                    }
                }
            }
        }
    }

    /// Whether [`Splitter::next`] is known to have no more.
    pub(super) fn is_done(&self) -> bool {
        self.whole.is_none() && self.tree.depth() == 0
    }

    /// Learns from a finished unit.
    pub(super) fn learn(&mut self, ticket: Ticket, cost: u64) {
        // Costs have a long tail, so the threshold falls faster than it rises.
        self.threshold = ticket.threshold * (UNIT_COST / (cost + 1) as f64).clamp(0.25, 1.25);
    }
}
