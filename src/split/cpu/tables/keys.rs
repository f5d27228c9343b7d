//! The ways in which a batch's key queens can stand: its passes, and the tree of keys within each.

use std::ops::Range;

use super::batch::Batch;
use crate::split::frame::{Frame, Taken};
use crate::split::join::Join;
use crate::split::kernel::tables::Fitting;
use crate::{Result, memory};

/// The first few key queens, which stay fixed while every lane is joined.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pass {
    pub(super) taken: Taken,
    /// Those that a table's placement must leave free.
    pub(super) diagonals: u64,
}

/// One key queen, or the root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// How many key queens it and those above it are, less those of the pass.
    pub(crate) level: usize,
    pub(crate) column: u32,
    /// The queen's two diagonals.
    pub(super) diagonals: u64,
    /// Those that the queens below it may take.
    pub(super) read_below: u64,
    /// The least rank of a label below it.
    pub(super) rank: usize,
    /// The first node that is not below it.
    pub(super) after: usize,
    /// The leaves below it, or itself.
    pub(crate) leaves: Range<usize>,
}

/// Takes a whole key and the labels that fit it, by rising rank. Returns the diagonals that its tails may
/// take, or `None` to have the leaf dropped.
pub(super) type AddLeaf<'a> = &'a mut dyn FnMut(Taken, &[Fitting]) -> Result<Option<u64>>;

/// The keys of one pass.
#[derive(Default)]
pub(crate) struct KeyTree {
    /// Each before those below it.
    pub(crate) nodes: Vec<Node>,
    /// The labels that have the pass's columns, as indices into the layout's.
    pub(crate) labels: Vec<u32>,
    leaves: usize,
    /// By level.
    fitting: Vec<Vec<Fitting>>,
}

impl Pass {
    /// How many numbers a batch's passes are spread over.
    pub(super) fn numbers(frame: &Frame<'_>, batch: &Batch) -> usize {
        (frame.width() as usize).pow(batch.pass_queens as u32)
    }

    /// The pass whose queens' columns are the digits of `number`, unless they cannot stand there.
    pub(super) fn numbered(frame: &Frame<'_>, batch: &Batch, mut number: usize) -> Option<Self> {
        batch.key_rows[..batch.pass_queens].iter().try_fold(
            Self::default(),
            |Self { taken, diagonals }, &row| {
                let column = (number % frame.width() as usize) as u32;
                number /= frame.width() as usize;
                taken.spared(row, frame.open_in_even_row(row) & 1 << column).next()?;
                Some(Self {
                    taken: taken.with_queen(row, column),
                    diagonals: diagonals | frame.square(0, row, column),
                })
            },
        )
    }
}

impl KeyTree {
    /// Makes it the tree of `pass`. It may end up with no node.
    pub(super) fn build(
        &mut self,
        join: &Join<'_>,
        batch: &Batch,
        pass: Pass,
        add_leaf: AddLeaf<'_>,
    ) -> Result<()> {
        let (layout, rows) = (&join.layout, &batch.key_rows[batch.pass_queens..]);
        self.nodes.clear();
        self.labels.clear();
        self.leaves = 0;
        memory::reserve(&mut self.labels, layout.labels.len())?;
        let has_pass = |&label: &u32| pass.taken.columns & !layout.labels[label as usize] == 0;
        self.labels.extend((0..layout.labels.len() as u32).filter(has_pass));
        self.fitting.resize_with(self.fitting.len().max(rows.len() + 1), Vec::new);
        for fitting in &mut self.fitting[..=rows.len()] {
            memory::grow(fitting, self.labels.len(), Fitting::default())?;
        }
        for ((index, &label), fitting) in (0..).zip(&self.labels).zip(&mut self.fitting[0]) {
            *fitting = Fitting { columns: layout.labels[label as usize], index };
        }
        self.grow(join, rows, Node::default(), pass.taken, self.labels.len(), add_leaf).map(drop)
    }

    /// Adds a node and all below it, unless they have no leaf. Returns the diagonals that they may take.
    fn grow(
        &mut self,
        join: &Join<'_>,
        rows: &[u32],
        node: Node,
        taken: Taken,
        labels: usize,
        add_leaf: AddLeaf<'_>,
    ) -> Result<u64> {
        let Join { frame, layout, .. } = join;
        let (level, index, first_leaf) = (node.level, self.nodes.len(), self.leaves);
        let Some(lowest) = self.fitting[level][..labels].first() else { return Ok(0) };
        let (rank, mut read_below) = (layout.rank(lowest.columns), 0);
        memory::push(&mut self.nodes, node)?;
        if let Some(&row) = rows.get(level) {
            let columns = self.fitting[level][..labels].iter().fold(0, |any, label| any | label.columns);
            for column in taken.spared(row, columns & frame.open_in_even_row(row)) {
                let (above, below) = self.fitting.split_at_mut(level + 1);
                let (fitting, mut count) = (&mut below[0][..labels], 0);
                // Whether a label fits cannot be predicted, so this has no branch.
                for label in &above[level][..labels] {
                    fitting[count] = *label;
                    count += (label.columns >> column & 1) as usize;
                }
                let child = Node {
                    level: level + 1,
                    column,
                    diagonals: frame.square(0, row, column),
                    ..Node::default()
                };
                read_below |= self.grow(join, rows, child, taken.with_queen(row, column), count, add_leaf)?;
            }
        } else if let Some(read) = add_leaf(taken, &self.fitting[level][..labels])? {
            (read_below, self.leaves) = (read, self.leaves + 1);
        }
        if self.leaves == first_leaf {
            self.nodes.truncate(index);
            return Ok(0);
        }
        let (after, node) = (self.nodes.len(), &mut self.nodes[index]);
        *node = Node { read_below, rank, after, leaves: first_leaf..self.leaves, ..*node };
        Ok(read_below | node.diagonals)
    }
}
