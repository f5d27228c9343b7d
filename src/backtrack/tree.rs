//! Depth-first search, one node at a time, for boards of any size.
//!
//! It keeps every free column's open rows, so it sees at once when a row or column has no square
//! left, and can choose which line to fill next.

use super::bitboard::{Bitboard, Mask, Queens, Subproblem};
use super::kernel::with_instructions;
use super::walker::{STINT_COST, SolutionBuffer, Stint, Walker};
use crate::runtime::Instructions;
use crate::{Result, memory};

/// Which line gets the next queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The leftmost free column.
    Leftmost,
    /// A row or column with one square left, or else the leftmost column. A forced queen is in every
    /// solution below, so these still come in lexicographic order.
    ForcedFirst,
    /// A row or column with the fewest squares left.
    Fewest,
}

/// What one step reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reached {
    /// A node with children, now the current one.
    Inner,
    Dead,
    Solution,
    End,
}

#[derive(Clone, Copy)]
enum Line {
    Column(usize),
    Row(usize),
}

/// A node on the current path.
#[derive(Clone, Copy)]
struct Fork<M> {
    columns: M,
    rows: M,
    line: Line,
    /// The squares of `line` still to try.
    untried: M,
    /// The number of squares that `line` had.
    children: u32,
}

pub(super) struct Tree<M> {
    kernel: Instructions,
    order: Order,
    forks: Vec<Fork<M>>,
    /// For each depth, each column's open rows.
    open: Vec<M>,
    placed: Vec<u8>,
    /// Whether the start has no free column, and is yet to be reported as a solution.
    starts_solved: bool,
}

impl<M: Mask> Tree<M> {
    pub(super) fn bytes(bitboard: &Bitboard) -> usize {
        let free = bitboard.columns.len();
        (free + 1) * (free * size_of::<M>() + size_of::<Fork<M>>())
    }

    pub(super) fn new(bitboard: &Bitboard, order: Order, kernel: Instructions) -> Result<Self> {
        let free = bitboard.columns.len();
        let (forks, open) = (memory::reserved(free)?, memory::filled(M::NONE, (free + 1) * free)?);
        Ok(Self { kernel, order, forks, open, placed: vec![0; free], starts_solved: false })
    }

    /// About the nanoseconds of a step from a node with this many free columns.
    pub(super) fn step_cost(columns: u32) -> u32 {
        (12 + 2 * columns) * (size_of::<M>() / 8) as u32
    }

    /// The number of nodes on the current path.
    pub(super) fn depth(&self) -> usize {
        self.forks.len()
    }

    /// The free columns of the current node.
    pub(super) fn free_columns(&self) -> u32 {
        self.forks.last().map_or(0, |fork| fork.columns.count())
    }

    /// The number of children of the current node.
    pub(super) fn children(&self) -> u32 {
        self.forks.last().map_or(0, |fork| fork.children)
    }

    /// The current node's share of the search, if a node's children share its own equally.
    pub(super) fn share(&self) -> f64 {
        1.0 / self.forks.iter().rev().skip(1).map(|fork| f64::from(fork.children)).product::<f64>()
    }

    /// The shares of all that comes before the current node.
    pub(super) fn position(&self) -> f64 {
        self.forks.iter().rev().skip(1).fold(0.0, |within, fork| {
            (f64::from(fork.children - fork.untried.count() - 1) + within) / f64::from(fork.children)
        })
    }

    /// Passes over the next `count` children of the current node.
    pub(super) fn skip(&mut self, count: u32) {
        if let Some(fork) = self.forks.last_mut() {
            (0..count).for_each(|_| fork.untried = fork.untried.without_first());
        }
    }

    /// Passes over the children of the current node that sort before the one on the way to `target`.
    /// Says whether `target` lies below the node.
    pub(super) fn skip_towards(&mut self, target: &Queens) -> bool {
        let Some(fork) = self.forks.last_mut() else { return false };
        let is_below = target.columns & fork.columns.into() != 0;
        // In lexicographic order, only a column has more than one child.
        if let (true, Line::Column(column)) = (is_below, fork.line) {
            fork.untried = fork.untried & !M::NONE << usize::from(target.placed[column]);
        }
        is_below
    }

    /// The queens that each node on the current path has added to the first.
    pub(super) fn path(&self) -> impl Iterator<Item = Queens> {
        let added = |fork: &Fork<M>| (self.forks[0].columns ^ fork.columns).into();
        self.forks.iter().map(move |fork| Queens { columns: added(fork), placed: self.placed.clone() })
    }

    /// Leaves the rest of the node at this depth of the path unsearched.
    pub(super) fn abandon(&mut self, depth: usize) {
        self.forks.truncate(depth);
    }

    /// Copies the current node, and leaves it unsearched.
    pub(super) fn cut(&mut self, node: &mut Subproblem) {
        let Some(fork) = self.forks.pop() else { return };
        let free = self.placed.len();
        (node.columns, node.rows) = (fork.columns.into(), fork.rows.into());
        node.open.clear();
        node.open.extend(self.open[self.forks.len() * free..][..free].iter().map(|&open| open.into()));
        node.placed.clone_from(&self.placed);
    }

    /// Places the next queen.
    #[inline(always)]
    pub(super) fn step(&mut self, bitboard: &Bitboard) -> Reached {
        let fork = loop {
            match self.forks.last_mut() {
                None if std::mem::take(&mut self.starts_solved) => return Reached::Solution,
                None => return Reached::End,
                Some(fork) if fork.untried == M::NONE => self.forks.pop(),
                Some(fork) => break fork,
            };
        };
        let (column, row) = match fork.line {
            Line::Column(column) => (column, fork.untried.first()),
            Line::Row(row) => (fork.untried.first(), row),
        };
        fork.untried = fork.untried.without_first();
        self.placed[column] = row as u8;
        let queen = M::FIRST << row;
        let (columns, rows) = (fork.columns ^ M::FIRST << column, fork.rows ^ queen);
        if columns == M::NONE {
            return Reached::Solution;
        }

        let free = bitboard.columns.len();
        let (before, after) = self.open[(self.forks.len() - 1) * free..].split_at_mut(free);
        let (before, after) = (&before[..free], &mut after[..free]);
        let child = match bitboard.attacks(column, row) {
            Some(attacks) => {
                next_fork(self.order, columns, rows, after, |at| before[at] & !M::from(attacks[at]))
            }
            None => {
                let from = bitboard.columns[column];
                next_fork(self.order, columns, rows, after, |at| {
                    let distance = from.abs_diff(bitboard.columns[at]) as usize;
                    before[at] & !(queen | queen << distance | queen >> distance)
                })
            }
        };
        let Some(child) = child else { return Reached::Dead };
        self.forks.push(child);
        Reached::Inner
    }
}

/// Writes each free column's open rows, and picks the line to fill. `None` if a line has no square.
#[inline(always)]
fn next_fork<M: Mask>(
    order: Order,
    columns: M,
    rows: M,
    open: &mut [M],
    open_in: impl Fn(usize) -> M,
) -> Option<Fork<M>> {
    // The rows that are open in at least one, two and three columns.
    let (mut once, mut twice, mut thrice) = (M::NONE, M::NONE, M::NONE);
    // The least number of open rows, above the column that has it.
    let mut tightest = u32::MAX;
    for column in columns.members() {
        let here = open_in(column);
        open[column] = here;
        (once, twice, thrice) = (once | here, twice | once & here, thrice | twice & here);
        tightest = tightest.min(here.count() << 8 | column as u32);
    }
    let (fewest, tightest) = (tightest >> 8, (tightest & 0xff) as usize);
    if fewest == 0 || once != rows {
        return None;
    }
    let line = match order {
        Order::Leftmost => Line::Column(columns.first()),
        _ if fewest == 1 => Line::Column(tightest),
        _ if twice != rows => Line::Row((rows ^ twice).first()),
        Order::ForcedFirst => Line::Column(columns.first()),
        Order::Fewest if fewest > 2 && thrice != rows => Line::Row((rows ^ thrice).first()),
        Order::Fewest => Line::Column(tightest),
    };
    let untried = match line {
        Line::Column(column) => open[column],
        Line::Row(row) => columns.members().fold(M::NONE, |all, at| all | (open[at] >> row & M::FIRST) << at),
    };
    Some(Fork { columns, rows, line, untried, children: untried.count() })
}

impl<M: Mask> Walker for Tree<M> {
    fn start(&mut self, _: &Bitboard, node: &Subproblem) {
        self.forks.clear();
        self.placed.clone_from(&node.placed);
        self.starts_solved = node.columns == 0;
        if !self.starts_solved {
            let (columns, rows) = (M::narrow(node.columns), M::narrow(node.rows));
            self.forks
                .extend(next_fork(self.order, columns, rows, &mut self.open, |at| M::narrow(node.open[at])));
        }
    }

    fn advance(&mut self, bitboard: &Bitboard, mut out: Option<&mut SolutionBuffer>) -> Result<Stint> {
        with_instructions(
            self.kernel,
            #[inline(always)]
            || {
                let mut stint = Stint::default();
                while stint.cost < STINT_COST
                    && !stint.finished
                    && !out.as_ref().is_some_and(|out| out.is_full())
                {
                    stint.cost += u64::from(Self::step_cost(self.free_columns()));
                    match self.step(bitboard) {
                        Reached::Inner | Reached::Dead => {}
                        Reached::End => stint.finished = true,
                        Reached::Solution => {
                            stint.solutions += 1;
                            if let Some(out) = &mut out {
                                out.append(1)?[..self.placed.len()].copy_from_slice(&self.placed);
                            }
                        }
                    }
                }
                Ok(stint)
            },
        )
    }
}
