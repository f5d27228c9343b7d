//! Cuts a search into pieces, in order and on demand, each a fraction of a millisecond's work.
//!
//! A piece is a node whose share of the tree is under a threshold. No formula gives the work per share
//! of a restricted board, so each finished piece's cost steers the threshold.

use super::bitboard::{Bitboard, Queens, Subproblem};
use super::strategy::Strategy;
use super::tree::{Order, Reached, Tree};
use super::walker::Walker;
use crate::Result;
use crate::runtime::Instructions;

/// The cost to aim for: well above that of a lock, with solutions that still fit a core's cache.
const PIECE_COST: f64 = 200_000.0;

/// This many dead ends with no piece mean that the search dies out above the threshold.
const MAX_DEAD_ENDS: u32 = 32;

pub(super) struct Cutter {
    tree: Tree<u128>,
    /// A start that is small enough to be the only piece, until it is handed out.
    whole: Option<Subproblem>,
    /// Until a cost is known, the threshold is 0 and pieces have this many free columns.
    first_columns: u32,
    threshold: f64,
}

/// Where a piece lies, and how it was cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The fraction of the search that comes before it.
    pub(super) position: f64,
    threshold: f64,
}

impl Cutter {
    pub(super) fn new(
        bitboard: &Bitboard,
        start: Subproblem,
        strategy: Strategy,
        kernel: Instructions,
    ) -> Result<Self> {
        let (order, first_columns) = match strategy {
            Strategy::Blocks => (Order::ForcedFirst, 11),
            Strategy::Tree(order) => (order, 7),
        };
        let mut tree = Tree::new(bitboard, order, kernel)?;
        let mut whole = Some(start);
        if let Some(start) = whole.take_if(|start| start.columns.count_ones() > first_columns) {
            tree.start(bitboard, &start);
        }
        Ok(Self { tree, whole, first_columns, threshold: 0.0 })
    }

    /// Leaves out what sorts before `target`, a node or solution of this search, but for the small piece
    /// around it. The cutter must be new.
    pub(super) fn seek(&mut self, bitboard: &Bitboard, target: &Queens) {
        while self.tree.skip_towards(target) && self.tree.free_columns() > self.first_columns + 1 {
            self.tree.step(bitboard);
        }
    }

    /// The branches that hold the next piece, from the whole search down.
    pub(super) fn path(&self) -> impl Iterator<Item = Queens> {
        self.tree.path()
    }

    /// Leaves out the rest of the branch at this depth of the path.
    pub(super) fn abandon(&mut self, depth: usize) {
        self.tree.abandon(depth);
    }

    /// Writes the next piece to `node`. It has at least two free columns, unless it is the whole search.
    pub(super) fn next(&mut self, bitboard: &Bitboard, node: &mut Subproblem) -> Option<Cut> {
        if let Some(whole) = self.whole.take() {
            *node = whole;
            return Some(Cut { position: 0.0, threshold: 1.0 });
        }
        let mut dead_ends = 0;
        loop {
            match self.tree.step(bitboard) {
                Reached::End => return None,
                Reached::Solution => unreachable!("a path is cut while it has two free columns"),
                Reached::Dead => dead_ends += 1,
                Reached::Inner => {
                    let share = self.tree.share();
                    if dead_ends >= MAX_DEAD_ENDS {
                        self.threshold = self.threshold.max(share);
                    }
                    let least_columns = if self.threshold == 0.0 { self.first_columns } else { 2 };
                    if share <= self.threshold || self.tree.free_columns() <= least_columns {
                        let cut =
                            Cut { position: self.tree.position(), threshold: self.threshold.max(share) };
                        self.tree.cut(node);
                        return Some(cut);
                    }
                }
            }
        }
    }

    /// Whether [`Cutter::next`] is known to have no more.
    pub(super) fn is_done(&self) -> bool {
        self.whole.is_none() && self.tree.depth() == 0
    }

    /// Learns from a finished piece.
    pub(super) fn learn(&mut self, cut: Cut, cost: u64) {
        // Costs have a long tail, so the threshold falls faster than it rises.
        self.threshold = cut.threshold * (PIECE_COST / (cost + 1) as f64).clamp(0.25, 1.25);
    }
}
